// The benchmark's results as Markdown.
export const [OURS, FLOOR] = ['tabwitness', 'Floor'];

export const number = (value) => value.toLocaleString('en', {maximumFractionDigits: Math.abs(value) < 10 ? 1 : 0});
export const distinct = (rows, key) => [...new Set(rows.map((row) => row[key]))];
export const where = (rows, wanted) =>
  rows.filter((row) => Object.keys(wanted).every((key) => row[key] === wanted[key]));
export const fastestPeer = (rows) =>
  rows.filter(({tool}) => tool !== OURS && tool !== FLOOR).sort((a, b) => a.ms - b.ms)[0];

const table = (head, rows) =>
  [head, head.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');

export const figureTable = (rows) =>
  table(
    ['Figure', 'Value'],
    rows.map(({figure, value, unit}) => [figure, `${number(value)} ${unit}`]),
  );

export function peerTables(rows) {
  const pages = distinct(rows, 'page');
  const jobTable = (job) => {
    const cell = (tool, page) => {
      const [{ms, tokens}] = where(rows, {job, tool, page});
      return tool === FLOOR ? number(ms) : `${number(ms)} (${number(tokens).replace(/\.0$/, '')})`;
    };
    const lead = (page) =>
      `**${number(fastestPeer(where(rows, {job, page})).ms / where(rows, {job, page, tool: OURS})[0].ms)}×**`;
    return table(
      [`\`${job}\`: ms (tokens)`, ...pages],
      [
        ...distinct(rows, 'tool').map((tool) => [tool, ...pages.map((page) => cell(tool, page))]),
        ['Lead over the fastest peer', ...pages.map(lead)],
      ],
    );
  };
  return ['act', 'see'].map(jobTable).join('\n\n');
}

export function commandTable(rows) {
  const pages = distinct(rows, 'page');
  const cell = (command, page) =>
    where(rows, {command, page})
      .map(({ms}) => number(Math.round(ms)))
      .join(' / ');
  return table(
    [`ms: ${distinct(rows, 'way').join(' / ')}`, ...pages],
    distinct(rows, 'command').map((command) => [`\`${command}\``, ...pages.map((page) => cell(command, page))]),
  );
}

export const jobTable = (rows) =>
  table(
    ['Tool', 'Tokens read', 'Refusals flagged, of 2'],
    rows.map(({tool, tokens, refusalsTold}) => [tool, number(tokens), refusalsTold]),
  );

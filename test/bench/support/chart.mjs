import {distinct, fastestPeer, number, OURS, where} from './tables.mjs';

const [LEFT, SPAN, BAR, GROUP] = [80, 430, 18, 52];

/** The time from a click to its outcome on each page: tabwitness above the fastest peer, on one linear scale. */
export function chartOf(results) {
  const clicks = where(results, {job: 'act'});
  const pairs = distinct(clicks, 'page').map((page) => [
    where(clicks, {page, tool: OURS})[0],
    fastestPeer(where(clicks, {page})),
  ]);
  const longest = Math.max(...pairs.flat().map(({ms}) => ms));
  const bar = ({tool, ms}, y) => {
    const width = Math.round((SPAN * ms) / longest);
    return `<rect x="${LEFT}" y="${y}" width="${width}" height="${BAR - 2}" rx="2" fill="${tool === OURS ? '#0b7a75' : '#a9b1ba'}"/>
<text x="${LEFT + width + 6}" y="${y + 12}">${number(ms)} ms, ${tool}</text>`;
  };
  const groups = pairs.map(([ours, peer], index) => {
    const y = 48 + index * GROUP;
    return `<text x="16" y="${y + 21}" font-weight="bold">${ours.page}</text>\n${bar(ours, y)}\n${bar(peer, y + BAR)}`;
  });
  return `<svg xmlns="http://www.w3.org/2000/svg" width="760" height="${48 + pairs.length * GROUP}" font-family="sans-serif" font-size="13" fill="#1c2430">
<rect width="100%" height="100%" fill="#fff"/>
<text x="16" y="26" font-size="15" font-weight="bold">From a click to its outcome, beside the fastest peer</text>
${groups.join('\n')}
</svg>
`;
}

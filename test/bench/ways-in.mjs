// What each way in adds to a call, and how many tokens MCP costs a model.
import {COUNTER, startSite} from '../support/site.js';
import {runNode, startWaysIn} from './support/drivers.mjs';
import {median, tokensIn} from './support/measure.mjs';

const ROUNDS = 41;

/** The median time of each job. They take turns, so that a busy moment weighs on all alike. */
async function medians(jobs) {
  const times = Object.fromEntries(Object.keys(jobs).map((name) => [name, []]));
  for (let round = 0; round < ROUNDS; round++) {
    for (const [name, job] of Object.entries(jobs)) {
      const started = performance.now();
      const {ok, text} = await job();
      times[name].push(performance.now() - started);
      if (!ok) throw new Error(`${name}: ${text}`);
    }
  }
  return Object.fromEntries(Object.entries(times).map(([name, all]) => [name, median(all)]));
}

export default async function waysIn() {
  const site = await startSite();
  const {ways, env, stop} = await startWaysIn();
  try {
    const {stdio, mcp, cli, library} = ways;
    await stdio.call('open', {url: site.publish(COUNTER)});
    const [{ref: target}] = (await stdio.call('find', {target: '"Add to cart"'})).envelope.data.matches;
    const click = (way) => () => way.call('click', {target});

    const {text} = await click(mcp)();
    const served = await medians({stdio: click(stdio), mcp: click(mcp), library: click(library)});
    const shell = await medians({
      node: () => runNode(['-e', '0'], env),
      status: () => cli.call('status'),
      click: click(cli),
    });

    const ms = (figure, value) => ({figure, value: Math.round(value * 10) / 10, unit: 'ms'});
    const tokens = (figure, read) => ({figure, value: tokensIn(read), unit: 'tokens'});
    return [
      ms('Click over stdio', served.stdio),
      ms('Click over MCP, more than stdio', served.mcp - served.stdio),
      ms('Click from the library, more than stdio', served.library - served.stdio),
      ms('`node -e 0`', shell.node),
      ms('CLI `status`, more than `node -e 0`', shell.status - shell.node),
      ms('CLI `click`, more than `node -e 0`', shell.click - shell.node),
      tokens('MCP tool list', JSON.stringify(await mcp.listTools())),
      tokens('MCP server instructions', mcp.instructions),
      tokens('MCP text for a click', text),
    ];
  } finally {
    await stop();
    site.stop();
  }
}

import {rmSync} from 'node:fs';
import {freshFolder, reportOf, startAgent} from './agent';
import {startSite} from './site';

/** Gives a test file a site and an agent with an isolated browser. Each test starts in a new tab. */
export function useIsolatedBrowser() {
  const world = {
    /** Opens the markup as a page, and resolves to its first view. */
    async open(html) {
      const reply = await world.agent.open({url: world.site.publish(html)});
      if (!reply.data?.view) throw new Error(`open failed: ${JSON.stringify(reply)}`);
      world.site.requests.length = 0;
      return reply.data.view;
    },
    /** Resolves to the report or the data, with the error's code beside it. */
    async run(command, args) {
      const reply = await world.agent.call(command, args);
      return {
        ...reportOf(reply),
        ...(reply.error && {code: reply.error.code, message: reply.error.message, hint: reply.error.hint}),
      };
    },
    /** What the page itself says. */
    async inPage(js) {
      const reply = await world.agent.eval({js});
      if (!reply.ok) throw new Error(reply.error.message);
      return reply.data.value;
    },
    refOf: async (target) => (await world.agent.find({target})).data.matches[0].ref,
  };

  beforeAll(async () => {
    world.home = freshFolder();
    world.site = await startSite();
    world.agent = startAgent({home: world.home, flags: ['--isolated']});
  });
  afterEach(async () => {
    for (const {id: tab} of (await world.agent.tabs()).data.tabs) {
      if ((await world.agent.close({tab})).data?.dialog) await world.agent.dialog({tab, accept: true});
    }
    world.agent.heard.length = 0;
  });
  afterAll(async () => {
    await world.agent.stop();
    world.site.stop();
    rmSync(world.home, {recursive: true, force: true});
  });
  return world;
}

import {rmSync} from 'node:fs';
import {freshFolder} from './agent';

/** Gives each test an empty TABWITNESS_HOME, for code that it calls in this process. */
export function useHome() {
  const world = {};
  const before = process.env.TABWITNESS_HOME;
  const remove = () => world.home && rmSync(world.home, {recursive: true, force: true});
  world.renew = () => {
    remove();
    world.home = process.env.TABWITNESS_HOME = freshFolder();
  };
  beforeEach(world.renew);
  afterAll(() => {
    remove();
    if (before === undefined) delete process.env.TABWITNESS_HOME;
    else process.env.TABWITNESS_HOME = before;
  });
  return world;
}

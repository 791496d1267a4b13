import {createRequire} from 'node:module';
import {join} from 'node:path';

/** Bundles the source against the packages in the folder, and opens it in a page that has an element `app`. */
export function openBundle(world, folder, contents, html = '') {
  const {buildSync} = createRequire(join(folder, 'index.js'))('esbuild');
  const {outputFiles} = buildSync({
    stdin: {contents, resolveDir: folder, loader: 'jsx'},
    loader: {'.ttf': 'dataurl', '.png': 'dataurl'},
    jsx: 'automatic',
    bundle: true,
    outfile: 'app.js',
    write: false,
  });
  const [script, styles] = outputFiles.map(({text}) => text);
  const serve = (path, type, text) =>
    world.site.route(path, (_, response) => response.setHeader('content-type', type).end(text));
  serve('/app.js', 'text/javascript; charset=utf-8', script);
  serve('/app.css', 'text/css', styles);
  return world.open(
    `<link rel=stylesheet href=/app.css><div id=app style="white-space: pre-wrap"></div>${html}<script src=/app.js></script>`,
  );
}

import {runProgram} from '../support/agent';

test('the demo prints a real verdict for each step', async () => {
  const {code, stdout} = await runProgram(process.execPath, ['host/scripts/demo.mjs']);

  expect([code, ...stdout.match(/(?<=^ {2})\w+ \(\w+\)/gm)]).toEqual([
    ...[
      0,
      'navigated (document_replaced)',
      'intercepted (modal_dialog)',
      'changed (tree_delta)',
      'changed (tree_delta)',
    ],
    ...['no_effect (delivered_no_change)', 'changed (write_failed)', 'navigated (document_replaced)'],
  ]);
});

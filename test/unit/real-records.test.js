// Records of actions in real apps, without request bodies and static files. They are model-labelled, from each app's
// own data. To save another, copy `record` at the call of `judge` in the worker's DevTools.
import {readdirSync, readFileSync} from 'node:fs';
import {judge} from '../../shared/action/verdict';

const FOLDER = 'test/corpus/records';

test.each(readdirSync(FOLDER))('%s', (name) => {
  const {record, expected} = JSON.parse(readFileSync(`${FOLDER}/${name}`, 'utf8'));
  const {verdict, reason, next, refusal} = judge(record);
  expect({verdict, reason, next, refusal}).toEqual(expected);
});

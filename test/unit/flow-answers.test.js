import fc from 'fast-check';
import {AnswerCheck} from '../../host/flows/answers';
import {changesAnswer, messagesIn, pageAnswer, withAnswer} from '../../shared/flows/answer';
import {compareAnswers} from '../../shared/flows/words';
import {holds} from '../support/seeded';

const isSame = (expected, said, values = []) => {
  const {missing, extra} = compareAnswers([expected].flat(), [said].flat(), values);
  return !missing.length && !extra.length;
};

test.each([
  ['Order 1042 for Lamp placed', 'Order A-77 for Oak desk placed', ['Lamp', 'Oak desk', 'A']],
  ['Order INV-2027-0042 placed', 'Order INV-2027-0043 placed'],
  ['1 imported, 0 skipped', '3 imported, 0 skipped'],
  ['Weighs 2.5 kg', 'Weighs 3.0 kg'],
  ['1 entry was added', '2 entries were added'],
  ['Due Monday, May 3, 2027 at 9:05 am', 'Due Friday, October 15, 2027 at 4:30 pm'],
  ['Fällig am 3. März 2027', 'Fällig am 12. Oktober 2027'],
  ['Saved just now', 'Saved 2 seconds ago'],
  ['Created /posts/lamp', 'Created /posts/oak-desk', ['Lamp', 'Oak Desk']],
  ['Added “Lamp”.', 'Added “A very long ti…”.', ['Lamp', 'A very long title']],
  ['注文12を受け付けました', '注文345を受け付けました'],
  ['Invoice sent to *', 'Invoice sent to Bo Chen'],
  [
    ['Saved', '*'],
    ['Tip of the day', 'Saved'],
  ],
  [[], ['17']],
])('%j is also answered by %j', (expected, said, values = []) => {
  expect(isSame(expected, said, values)).toBe(true);
});

test.each([
  ['Contact saved.', 'That will not do.'],
  ['Contact saved.', 'Contact not saved.', ['do not call']],
  ['Saved', 'Not saved'],
  ['1 imported, 0 skipped', '0 imported, 1 skipped'],
  ['Saved', ['Saved', 'The address was dropped']],
  ['Saved', []],
  [[], 'That name is taken'],
  ['Status: Accepted', 'Status: Rejected'],
  ['Upload ✓', 'Upload ✗'],
  ['You may go on', 'You go on'],
  ['注文12を受け付けました', '注文12を受け付けられません'],
  ['Invoice sent to *', 'Invoice not sent to Bo'],
  ['Saved', '*'.repeat(3)],
  [['Saved', '*'], 'Failed'],
])('%j is not answered by %j', (expected, said, values = []) => {
  expect(isSame(expected, said, values)).toBe(false);
});

test('whatever an app says is the answer that is kept for it', () => {
  const word = fc.oneof(fc.constantFrom('Saved', '*', '…', '12', 'May', '"', '東京'), fc.string({unit: 'grapheme'}));
  const message = fc.array(word, {maxLength: 60}).map((words) => words.join(' '));
  const property = fc.property(message, (text) => {
    const changes = [`+ ${JSON.stringify(text)}`];
    expect(isSame(changesAnswer(changes), messagesIn(changes))).toBe(true);
  });
  holds(property, 300);
});

test('among changes, only messages are the answer', () => {
  const changes = [
    '+ status "Tag added."',
    '+ row: @e3 link "Plums" | "3."',
    '+ "Tags (all)" (redrawn)',
    '(on hover: "Edit, Trash")',
    '+ listitem: "The tag" @e5 link "Plums" "is in use."',
    '+ listitem "Figs"',
    '~ "Up to date" (was "Behind")',
    '+ @e4 link "Edit"',
    '- "No tags yet"',
    '+ "Saving…" (came and went)',
    '~ @e2 textbox "Name" (was = "Plums")',
  ];

  expect(changesAnswer(changes)).toEqual(['Tag added.', 'The tag Plums is in use.', 'Up to date']);
});

test('where the app says nothing, a new row or a new label is its answer', () => {
  expect(changesAnswer(['+ row: "Plums" | "Imported"', '+ "P"'])).toEqual(['Plums Imported']);
  expect(changesAnswer(['~ @e1 button "Sent" (was "Send")'])).toEqual(['Sent']);
  expect(changesAnswer(['Ann', 'Bo', 'Cy'].map((name) => `+ row "${name}"`))).toEqual([]);
});

test("a page's answer is what it announces, or else its first words outside menus and records", () => {
  const page = ['navigation', ' "Hello, Ann"', 'main', ' heading "Users"', ' "New user created."', ' table', '  "Bo"'];

  expect(pageAnswer(page)).toEqual(['Users', 'New user created.', '*']);
  expect(pageAnswer([...page, 'status', ' "All saved"'])).toEqual(['All saved', '*']);
});

test('only the record of a write keeps the answer of its page', () => {
  const view = {text: '"Thank you"'};

  expect(withAnswer({view, requests: [{method: 'POST', status: 302}]}).answer).toEqual(['Thank you', '*']);
  expect(withAnswer({view}).answer).toBeUndefined();
});

test("an answer that is only the row's own values must still come", async () => {
  const step = {command: 'click', seen: {answer: ['{{item}} | 17']}};
  const answerTo = (...changes) => new AnswerCheck(step, step, ['Desk']).of({reason: 'tree_delta', changes});
  const emptied = '~ @e2 textbox "Item" (was = "Desk")';

  await expect(answerTo(emptied, '+ row: "Desk" | "18"')).resolves.toEqual(['Desk 18']);
  await expect(answerTo(emptied)).rejects.toThrow(/the app answered nothing/);
});

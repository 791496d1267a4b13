/** The ref on the first line that holds `words`, in a snapshot's text or a report's changes. `after` skips ahead. */
export function refIn(shown, words, {after = ''} = {}) {
  const lines = [shown].flat().join('\n').split('\n');
  const from = lines.findIndex((line) => line.includes(after));
  const line = lines.slice(from).find((each) => each.includes(words) && /@e\d+/.test(each));
  if (!line || from < 0) throw new Error(`no ref for ${words} in:\n${lines.join('\n')}`);
  return /@e\d+/.exec(line)[0];
}

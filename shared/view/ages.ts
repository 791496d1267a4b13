// An age or a countdown ticks on while its row stays the same row. A time of day or a date does not.

const AMOUNT = String.raw`(?:(?:about|almost|over|less than) )?(?:\d+|an?|one|a few|few|several)`;
const UNIT = String.raw`(?:s|m|h|d|w|y|mo|(?:sec|second|min|minute|hr|hour|day|wk|week|month|yr|year|moment)s?)\.?`;
const SHORT_UNIT = String.raw`(?:s|(?:sec|second|min|minute)s?)`;
const COUNTDOWN = String.raw`(?:\d+(?::\d\d){1,2}|\d+ ?${SHORT_UNIT})`;
const ENGLISH = [
  String.raw`(?:${AMOUNT} ?${UNIT},? )+ago`,
  '(?:moments|seconds) ago',
  '(?:just |right )?now',
  `${COUNTDOWN} (?:left|remaining)`,
  `(?<=(?:(?:expires?|ends?|closes?|resend|retry) in|time left:?|remaining:?) )${COUNTDOWN}`,
].map((pattern) => String.raw`\b${pattern}\b`);

const UNITS = ['second', 'minute', 'hour', 'day', 'week', 'month', 'year'] as const;
/** Between them, these take every plural form of every language. */
const AMOUNTS = [1, 2, 3, 5, 11, 21, 100];
const escaped = (text: string) => text.replace(/[.*+?^${}()|[\]\\]/g, '\\$&');

/** How the language says "now" and "3 minutes ago", as the browser knows it. */
function phrasesIn(language: string): string[] {
  const phrases = [new Intl.RelativeTimeFormat(language, {numeric: 'auto'}).format(0, 'second')];
  for (const style of ['long', 'short'] as const) {
    const format = new Intl.RelativeTimeFormat(language, {style});
    for (const unit of UNITS) phrases.push(...AMOUNTS.map((amount) => format.format(-amount, unit)));
  }
  const patterns = phrases.map((phrase) => escaped(phrase.replace(/\s/g, ' ')).replace(/\p{Nd}+/u, '\\p{Nd}+'));
  const longestFirst = [...new Set(patterns)].sort((a, b) => b.length - a.length);
  // Some scripts have no spaces, so only a cased letter beside it makes it part of another word.
  return longestFirst.map((pattern) => String.raw`(?<!\p{LC})${pattern}(?!\p{LC})`);
}

const patterns = new Map<string, RegExp>();

/** The text without its ages and countdowns. `language` is the page's, such as `de-AT`. */
export function withoutAges(text: string, language = ''): string {
  const code = /^[a-z]{2,3}(?![a-z])/.exec(language.toLowerCase())?.[0] ?? 'en';
  let pattern = patterns.get(code);
  if (!pattern) {
    pattern = new RegExp([...ENGLISH, ...(code === 'en' ? [] : phrasesIn(code))].join('|'), 'giu');
    patterns.set(code, pattern);
  }
  return text.replace(pattern, '');
}

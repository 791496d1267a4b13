import {withoutAges} from '../../shared/view/ages';

test.each([
  ['opened now', 'opened 1 minute ago', 'en'],
  ['just now', 'about 2 hours ago', ''],
  ['a few seconds ago', '1 hour 5 min ago', 'en-GB'],
  ['5m ago', 'less than a minute ago', 'en'],
  ['Expires in 4:59', 'Expires in 4:58', 'en'],
  ['jetzt', 'vor 3 Minuten', 'de-AT'],
  ['1 минуту назад', '5 минут назад', 'ru'],
  ['今', '3 分前', 'ja'],
])('%s ticks on to %s', (before, after, language) => {
  expect(withoutAges(before, language)).toBe(withoutAges(after, language));
});

test.each([
  ['09:00', '17:30'],
  ['10:15:01', '10:15:07'],
  ['Check in 14:00', 'Check in 15:00'],
  ['Today', 'Tomorrow'],
  ['2027-01-04', '2027-01-05'],
  ['30 min', '60 min'],
  ['3 seats left', '2 seats left'],
  ['snow', 's'],
])('%s is not %s', (before, after) => {
  expect(withoutAges(before, 'not a language')).not.toBe(withoutAges(after, 'not a language'));
});

// The one list of names that mark a secret: for fields, addresses, headers, bodies and the console.

/** These mark a secret wherever they stand in a name. */
const CLEAR = [
  '[a-z]*pass ?(word|wd|phrase|code)[a-z]*|pwd|credentials?|jwt|mnemonic',
  '[a-z]*(api|access|secret|private|auth|license|licence|recovery|encryption|signing|master|security) ?keys?',
  '(security|verification|verify|confirmation|recovery|backup|auth[a-z]*|access|activation|reset) ?codes?',
  '(login|sign in|sms|one ?time|factor|digit) ?(codes?|pass)|code (we|sent|from your)|t?otp|2 ?fa|mfa',
  '(recovery|seed|secret) (phrase|words)',
  '(card|cc) ?(number|num|no)|(credit|debit) ?card|cvv|cvc|csc',
  'mot de passe|contraseña|senha|lösenord|hasło|пароль|[a-z]*(passwort|kennwort|wachtwoord)',
].join('|');
/** Scripts that have no spaces between words. */
const UNSPACED = /密码|密碼|验证码|パスワード|비밀번호/;
/** These are also everyday words, so they count only as the name's main word: "Card PIN", but not "Pin location". */
const MAIN_WORDS = '[a-z]*token|[a-z]*secret|pin|pw';
/** In a form these mean other things, such as an email's signature or a boarding pass. */
const ONLY_IN_REQUESTS =
  '[a-z]*(signature|cookie|authorization|sess(ion)? ?id)|pass|sig|sid|csrf|xsrf|assertion|bearer';

/** What may follow a main word. */
const AFTER_MAIN_WORD =
  '$| (\\d+|code|number|value|key|string|answer|again|confirm[a-z]*|input|field|optional|required|here|for|from|to|of|on|in|we|you|that|sent)( |$)';
/** A name that ends in these tells about a secret, as "API key name" does. */
const ABOUT =
  '( (name|holder|hint|label|description|type|id|length|policy|strength|expir[a-z]+|date|url|count|method|enabled))+( optional| required)?$';

const CLEAR_NAME = new RegExp(`(^| )(${CLEAR})(?!${ABOUT})( |$)`);
const MAIN_WORD = new RegExp(`(^| )(${MAIN_WORDS})(${AFTER_MAIN_WORD})`);
const REQUEST_NAME = new RegExp(`(^| )(${ONLY_IN_REQUESTS})(${AFTER_MAIN_WORD})`);
const DOUBTFUL_NAME = /(^| )(code|key|auth|session|ticket)$/;
/** Such as 404, SUMMER or not_found. */
const READABLE_VALUE = /^(.{0,3}|[A-Z_]+|[a-z]+([_-][a-z]+)+)$/;

/** `newPassword2`, `new_password_2` and "New password (2)" all become `new password 2`. */
const wordsOf = (name: string) =>
  name
    .replace(/(\p{Ll})(\p{Lu})|(\p{L})(\d)/gu, '$1$3 $2$4')
    .replace(/[^\p{L}\d]+/gu, ' ')
    .trim()
    .toLowerCase();

export const isAboutSearching = (name: string) => /(^| )(search|filter|find)( |$)/.test(wordsOf(name));

/** Whether a field with this label, name or id holds a secret. */
export function isSecretLabel(label: string): boolean {
  const words = wordsOf(label);
  if (/^(search|filter|forgot|lost|name (on|of|for)) /.test(words)) return false;
  return CLEAR_NAME.test(words) || MAIN_WORD.test(words) || UNSPACED.test(words);
}

/** Whether a parameter, header or JSON field with this name holds a credential, whatever its value. */
export const isSecretName = (name: string) => isSecretLabel(name) || REQUEST_NAME.test(wordsOf(name));

/** Long, with letters and digits that are not set apart as the words of a slug or a date are. */
export const looksGenerated = (value: string) =>
  value.length >= 16 && /\d.*\d/.test(value) && value.split(/[\W_]/).some((run) => /^(?=.*\d)(?=.*\D).{8}/.test(run));

/** A name such as `code` or `key` is judged with its value: `country_code=DE` is no secret. */
export function isSecretPair(name: string, value: string): boolean {
  if (isSecretName(name)) return true;
  const words = wordsOf(name);
  if (!DOUBTFUL_NAME.test(words)) return false;
  return words.includes(' ') ? looksGenerated(value) : !READABLE_VALUE.test(value);
}

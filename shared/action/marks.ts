// What a page's markup and colours say about a piece of text, in any language.

export type Mark = 'error' | 'warning' | 'success' | 'notice' | 'badge' | 'red' | 'green';

const NAMES: [Mark, RegExp][] = [
  ['error', /^(errors?|errornote|errorlist|errormsg|errormessage|invalid|fail|failed|failure)$/],
  ['red', /^(danger|negative|critical|destructive)$/],
  ['warning', /^(warning|warn)$/],
  ['success', /^(success|positive|confirmation)$/],
  [
    'notice',
    /^(alert|alertdialog|status|notice|toast|flash|snackbar|notification|banner|callout|message|msg|feedback)$/,
  ],
  ['badge', /^(badge|pill|chip|tag|lozenge)$/],
];

/** For a class, an id or a role, such as `notice-error` or `MuiAlert-standardError`. */
export function marksInName(name: string): Mark[] {
  // `hover:text-danger` and `no-errors` say nothing of how things stand.
  if (/[:[]|(^|[-_])(no|not|without)[-_]|boundary/i.test(name)) return [];
  const words = name.split(/[^a-zA-Z]+|(?<=[a-z])(?=[A-Z])/);
  return NAMES.filter(([, pattern]) => words.some((word) => pattern.test(word.toLowerCase()))).map(([mark]) => mark);
}

/** Channels run from 0 to 255. */
export function markOfColour([red = 0, green = 0, blue = 0, alpha = 255]: Iterable<number>): Mark | undefined {
  const [most, least] = [Math.max(red, green, blue), Math.min(red, green, blue)];
  const chroma = most - least;
  const saturation = chroma / (255 - Math.abs(most + least - 255));
  if (alpha < 12 || chroma < 10 || saturation < 0.3) return undefined;
  const degrees = (Math.atan2(Math.sqrt(3) * (green - blue), 2 * red - green - blue) * 180) / Math.PI;
  if (degrees >= -16 && degrees <= 13) return 'red';
  if (degrees >= 25 && degrees <= 58) return 'warning';
  return degrees >= 85 && degrees <= 170 ? 'green' : undefined;
}

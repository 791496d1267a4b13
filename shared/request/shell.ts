/** One word of a POSIX shell's command line, whatever it holds. */
export const shellWord = (text: string) =>
  /^[\w@%+=:,./-]+$/.test(text) ? text : `'${text.replaceAll("'", `'\\''`)}'`;

/** PowerShell ends a quoted word at a curly quote too, and takes a bare `--` for itself. */
const powerShellWord = (text: string) =>
  /^-{0,2}[a-z][a-z-]*$/.test(text) ? text : `'${text.replace(/['‘’‚‛]/g, '$&$&')}'`;

export type Shell = 'POSIX' | 'Git Bash' | 'PowerShell';

export function shellOf({platform, env}: {platform: string; env: Partial<Record<string, string>>}): Shell {
  if (platform !== 'win32') return 'POSIX';
  return env.MSYSTEM ? 'Git Bash' : 'PowerShell';
}

/** A line that runs the first word as a program, with the others as its arguments. */
export function commandLine(words: string[], shell: Shell): string {
  if (shell !== 'PowerShell') return words.map(shellWord).join(' ');
  const line = words.map(powerShellWord).join(' ');
  return line.startsWith("'") ? `& ${line}` : line;
}

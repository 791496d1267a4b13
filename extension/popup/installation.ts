// The shell command that runs this installation. `install` writes it into the extension's folder, so it is known even
// while the host is down.
import {useEffect, useState} from 'preact/hooks';

/** What runs tabwitness from its package's folder, installed or not. */
export const IN_PACKAGE = 'node dist/host/tabwitness.js';

async function readCommand(): Promise<string> {
  const response = await fetch('/installation.json');
  return ((await response.json()) as {command: string}).command;
}

/** Undefined while it is being read. Null if the extension came from a store or straight from a build. */
export function useInstalledCommand(): string | null | undefined {
  const [command, setCommand] = useState<string | null>();
  useEffect(() => void readCommand().then(setCommand, () => setCommand(null)), []);
  return command;
}

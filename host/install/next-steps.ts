// What install tells the user to do, in lines that their shell runs as they stand.
import {commandLine, type Shell} from '../../shared/request/shell';

export interface Installed {
  extension_path: string;
  browsers: string[];
  written: string[];
  updated: boolean;
  mcp: {command: string; args: string[]};
}

export function installText({extension_path, browsers, written, updated, mcp}: Installed, shell: Shell): string {
  const server = [mcp.command, ...mcp.args];
  const addWith = (...words: string[]) => commandLine([...words, 'tabwitness', '--', ...server], shell);
  const mcpServers = JSON.stringify({mcpServers: {tabwitness: mcp}});
  return [
    `Installed for ${browsers.join(', ')}. Wrote:`,
    ...written.map((path) => `  ${path}`),
    '',
    '1. Open chrome://extensions, turn on Developer mode, choose "Load unpacked" and pick this folder:',
    `     ${extension_path}`,
    ...(updated ? ['   If it is loaded already, press its reload button instead.'] : []),
    '   Keep Developer mode on: without it, Chrome turns the extension off.',
    '',
    "2. Pin the extension from the toolbar's puzzle-piece menu. Its icon shows when an agent waits for you.",
    '',
    `3. Check the connection${shell === 'POSIX' ? '' : `, in ${shell}`}:`,
    `     ${commandLine([...server.slice(0, -1), 'doctor'], shell)}`,
    '',
    '4. Add the server to your agent.',
    `   Claude Code:  ${addWith('claude', 'mcp', 'add', '--scope', 'user')}`,
    `   Codex:        ${addWith('codex', 'mcp', 'add')}`,
    '   Claude Desktop, under Settings, Developer, Edit Config; and Cursor, in ~/.cursor/mcp.json:',
    `     ${mcpServers}`,
    '   VS Code, in the file that the command "MCP: Open User Configuration" opens:',
    `     ${JSON.stringify({servers: {tabwitness: {type: 'stdio', ...mcp}}})}`,
  ].join('\n');
}

// Writes docs/commands.md.
import {writeFileSync} from 'node:fs';
import {runnerImport} from 'vite';

const {module} = await runnerImport('./host/agent/reference.ts', {configFile: false});
writeFileSync('docs/commands.md', module.reference());

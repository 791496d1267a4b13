import js from '@eslint/js';
import {defineConfig} from 'eslint/config';
import {createTypeScriptImportResolver} from 'eslint-import-resolver-typescript';
import {importX} from 'eslint-plugin-import-x';
import globals from 'globals';
import typescript from 'typescript-eslint';

/** `files` may not import what `regex` matches, except for its types where `allowTypeImports` is set. */
const boundary = (files, ...patterns) => ({
  files: [files],
  rules: {'@typescript-eslint/no-restricted-imports': ['error', {patterns}]},
});
const ELSEWHERE = 'That code runs somewhere else. Move what both need to shared/.';
const outside = (...folders) => ({
  regex: `^(\\.\\./)+(${folders.join('|')})/`,
  message: ELSEWHERE,
});
const node = {regex: '^node:', message: 'Node is only there in host/.'};

const UNFORGEABLE = ['window', 'document', 'undefined', 'Infinity'];
const replaceable = Object.keys({...globals.browser, ...globals.builtin})
  .filter((name) => !UNFORGEABLE.includes(name))
  .map((name) => ({name, message: 'The page may use this name for something of its own. Take it from natives.ts.'}));

export default defineConfig(
  {ignores: ['dist']},
  js.configs.recommended,
  {
    files: ['{extension,host,shared}/**/*.{ts,tsx}'],
    extends: [typescript.configs.strictTypeChecked],
    languageOptions: {parserOptions: {projectService: true}},
    plugins: {'import-x': importX},
    settings: {
      'import-x/extensions': ['.ts', '.tsx'],
      'import-x/parsers': {'@typescript-eslint/parser': ['.ts', '.tsx']},
      'import-x/resolver-next': [createTypeScriptImportResolver()],
    },
    rules: {
      'import-x/no-cycle': ['error', {ignoreExternal: true}],
      '@typescript-eslint/restrict-template-expressions': ['error', {allowNumber: true, allowBoolean: true}],
      '@typescript-eslint/no-confusing-void-expression': ['error', {ignoreArrowShorthand: true}],
      '@typescript-eslint/no-unused-vars': ['error', {ignoreRestSiblings: true}],
    },
  },
  {files: ['*.js', '**/*.mjs'], languageOptions: {globals: globals.node}},
  {
    files: ['test/**'],
    languageOptions: {globals: {...globals.node, ...globals.jest, ...globals.browser, chrome: 'readonly'}},
  },
  {files: ['extension/page/hooks/*.ts'], rules: {'no-restricted-globals': ['error', ...replaceable]}},
  boundary('shared/**/*.ts', node, outside('extension', 'host', 'test')),
  boundary('host/**/*.ts', outside('extension', 'test')),
  boundary('host/{flows,ledger}/**/*.ts', outside('extension', 'test', 'agent')),
  boundary(
    'extension/worker/**/*.ts',
    node,
    outside('host', 'test'),
    {regex: '^\\.\\./\\.\\./popup/', message: ELSEWHERE},
    {
      regex: '^(\\.\\./)+page/[^?]*$',
      allowTypeImports: true,
      message: 'Page code runs in the page. Call it through a frame.',
    },
  ),
  boundary('extension/page/**/*.ts', node, outside('host', 'test', 'worker', 'popup'), {
    regex: '^zod|/shared/(zod|commands|condition)',
    allowTypeImports: true,
    message: 'The page bundle is loaded into every document: keep zod out of it.',
  }),
  boundary('extension/popup/**/*.{ts,tsx}', node, outside('host', 'test', 'worker', 'page')),
);

// Writes shared/secrets/vendor-keys.ts from secretlint's rules. Run it after updating that package.
// The rules themselves need Node and weigh over 200 KB, which is too much for every page.
import {writeFileSync} from 'node:fs';
import {rules} from '@secretlint/secretlint-rule-preset-recommend';

/** These find passwords in addresses and named values, which have rules of their own here, or find no secrets. */
const LEFT_OUT = /-(aws|basicauth|database-connection-string|filter-comments)$/;

const lines = [];
for (const rule of rules.filter(({meta}) => !LEFT_OUT.test(meta.id))) {
  // A rule exports no patterns, but hands each to the text that it scans.
  const patterns = [];
  const content = {
    matchAll(pattern) {
      patterns.push(pattern);
      return [];
    },
  };
  await rule.create({createTranslator() {}}, {}).file({content, ext: '.txt', filePath: 'page.txt'});
  const vendor = rule.meta.id.replace(/^.*-rule-/, '');
  // They are joined into one pattern, in which no two groups may have the same name.
  for (const {source} of patterns) lines.push(`  /${source.replace(/\(\?<\w+>/g, '(?:')}/u, // ${vendor}`);
}

writeFileSync(
  'shared/secrets/vendor-keys.ts',
  `// Written by host/scripts/key-patterns.mjs from @secretlint/secretlint-rule-preset-recommend (MIT, © azu).
export const VENDOR_KEYS = [
${lines.join('\n')}
];
`,
);

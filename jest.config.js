const project = (name) => ({
  displayName: name,
  testMatch: [`<rootDir>/test/${name}/**/*.test.js`],
  modulePathIgnorePatterns: ['<rootDir>/dist'],
  // shlex is published only as an ES module.
  transformIgnorePatterns: ['/node_modules/(?!shlex/)'],
  transform: {'\\.(m?js|tsx?)$': ['@swc/jest', {jsc: {target: 'es2023', parser: {syntax: 'typescript', tsx: true}}}]},
});

export default {projects: ['unit', 'browser', 'apps'].map(project), testTimeout: 60_000};

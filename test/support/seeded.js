import fc from 'fast-check';

/** Checks a property with a fixed seed. SEED and RUNS try others, and more. */
export const holds = (property, numRuns = 300) =>
  fc.assert(property, {seed: Number(process.env.SEED ?? 20270103), numRuns: Number(process.env.RUNS ?? numRuns)});

/** Text made of a parser's own tokens and of anything else, which finds more than either alone. */
export const soupOf = (...tokens) =>
  fc.string({
    unit: fc.oneof({arbitrary: fc.constantFrom(...tokens), weight: 5}, fc.string({unit: 'binary', maxLength: 2})),
    maxLength: 12,
  });

import {getEncoding} from 'js-tiktoken';

export const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];

/** The median time of a job that resolves to `{ok, text}`, and its last text. `prepare` is not timed. */
export async function timed(rounds, job, prepare) {
  const times = [];
  let reply;
  for (let round = 1; round <= rounds; round++) {
    await prepare?.(round);
    const started = performance.now();
    reply = await job(round);
    times.push(performance.now() - started);
    if (!reply.ok) throw new Error(reply.text.slice(0, 500));
  }
  return {ms: median(times), text: reply.text};
}

/** A reply counts only if it holds the outcome. */
export const saying = (words, reply) => ({...reply, ok: reply.ok && reply.text.includes(words)});

const encoding = getEncoding('o200k_base');
export const tokensIn = (text) => encoding.encode(text).length;

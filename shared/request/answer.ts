import {Failure} from './failure';
import type {Answer, Question} from './wire';

/** One function for each service. It is also told whose call the question is for. */
export type Answering<Services> = Record<keyof Services, (input: never, agent?: string) => unknown>;

export async function answerWith<Services>(services: Answering<Services>, asked: Question<Services>): Promise<Answer> {
  const {question, service, input, agent} = asked;
  try {
    return {type: 'answer', question, result: await services[service](input as never, agent)};
  } catch (error) {
    return {type: 'answer', question, error: Failure.from(error).toJSON()};
  }
}

// Tells a document what to cover in a picture, besides the secrets that it knows.
import {KnownSecrets, type KnownSecret} from '../../../shared/secrets/known';
import type {Covering} from '../../page/secrets/on-show';
import type {Call} from '../request/call';
import type {Frame} from '../tab/frames';
import {secretsKeptFrom} from './known';

/** Of other sites' secrets, and of `more`, the document learns only those that it already has in its text. */
export async function coveringFor(
  call: Call,
  frame: Frame,
  readable: Frame[],
  more: KnownSecret[] = [],
): Promise<Covering> {
  const untold = new KnownSecrets(1);
  for (const secret of [...more, ...secretsKeptFrom(call.tab, frame)]) untold.set(secret);
  const others = untold.all.length ? untold.foundIn(await call.page(frame).allText()) : [];
  return {frames: readable.map(({id}) => id), others};
}

// Gives `fill` a stored secret, for the site that it was stored for and a field that asks for one.
import {Failure} from '../../../shared/request/failure';
import {parseSecretName} from '../../../shared/secrets/stored';
import {quote} from '../../../shared/text';
import type {Call} from '../request/call';
import {inWords, type Located} from '../view/locate';
import {readSecret, storedSecrets} from './store';

async function missing(origin: string): Promise<Failure> {
  const names = (await storedSecrets()).filter((each) => each.origin === origin).map(({name}) => quote(name));
  const ask = 'Ask the user to store it in the popup, under Sites, or to sign in with ask_user.';
  return new Failure('NOT_FOUND', `no secret of that name is stored for ${origin}`, {
    hint: names.length ? `This site has ${names.join(', ')}. ${ask}` : ask,
    evidence: {next: 'inspect'},
  });
}

/** The site is that of the field's own frame, so a frame from elsewhere never gets the secret of the page around it. */
export async function storedSecretFor(call: Call, field: Located, name: string): Promise<string> {
  const page = call.page(field.frame);
  if (!(await page.asksForSecret(field.handle))) {
    throw new Failure('NOT_ACTIONABLE', `${inWords(field)} is not a field for a password, a code, a key or a card`, {
      hint: 'A stored secret goes only into such a field. Give other fields a value.',
    });
  }
  const origin = call.originOf(field.frame);
  const value = await readSecret({origin, name: parseSecretName(name)});
  if (value === undefined) throw await missing(origin);
  await page.expectStoredSecret(value);
  return value;
}

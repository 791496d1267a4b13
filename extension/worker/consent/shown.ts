// Values as a question shows them. The user can lift every mask, since they must be able to see all that is sent.
import type {Field} from '../../../shared/consent/holding';
import {namedArgs} from '../../../shared/consent/named-args';
import type {NamedValue} from '../../../shared/consent/question';
import {maskAddresses} from '../../../shared/secrets';
import {isSecretPair} from '../../../shared/secrets/names';
import {MASK} from '../../../shared/view/outline';
import {maskedArgs} from '../record/activity';
import type {Call} from '../request/call';
import {knownSecrets} from '../secrets/known';
import type {Tab} from '../tab/tab';

export const maskIn = (tab?: Tab) => tab?.mask ?? maskAddresses;

const withMask = (name: string, value: string, masked: string): NamedValue =>
  masked === value ? {name, value} : {name, value: masked, unmasked: value};

export const shownText = (tab: Tab | undefined, name: string, text: string) => withMask(name, text, maskIn(tab)(text));

export const shownFields = (tab: Tab | undefined, fields: Field[]): NamedValue[] =>
  fields.map(({name, value, type}) => {
    const isSecret = !!value && (type === 'password' || isSecretPair(name, value) || !!knownSecrets.get(value));
    return {...withMask(name, value, isSecret ? MASK : maskIn(tab)(value)), isHidden: type === 'hidden' || undefined};
  });

/** The agent wrote these, so a mask would hide nothing from it. Only what it types into a secret field gets one. */
export function shownArgs(call: Call): NamedValue[] {
  const masked = maskedArgs(call);
  return namedArgs(call.args).map(({name, value}) => withMask(name, value, masked[name] === MASK ? MASK : value));
}

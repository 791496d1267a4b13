// The popup's orders about stored secrets.
import {isSite} from '../../../shared/consent/policy';
import {Failure} from '../../../shared/request/failure';
import type {SecretOrders, StoredSecret} from '../../../shared/secrets/services';
import {parseSecretName} from '../../../shared/secrets/stored';
import {quote} from '../../../shared/text';
import {recordDecision} from '../record/activity';
import {removeSecret, restoreSecret, storedSecrets, storeSecret} from './store';

function record(decision: string, verb: string, {origin, name}: StoredSecret) {
  recordDecision({decision, summary: `${verb} the secret ${quote(name)} for ${origin}.`, origin});
  return null;
}

export const secretOrders: SecretOrders = {
  storedSecrets,
  async storeSecret({origin, name, value}) {
    if (!isSite(origin)) throw new Failure('PROTOCOL', 'a secret is stored for one http or https site');
    const secret = {origin, name: parseSecretName(name)};
    await storeSecret(secret, value);
    return record('secret_stored', 'Stored', secret);
  },
  async forgetSecret(secret) {
    await removeSecret(secret);
    return record('secret_removed', 'Removed', secret);
  },
  async restoreSecret(secret) {
    await restoreSecret(secret);
    return record('secret_stored', 'Brought back', secret);
  },
};

// The requests that were blocked without a question. A site that reads by POST works once its requests are let through.
import type {BlockedRequest} from '../../../shared/consent/writes';
import {count} from '../../../shared/text';
import {Site} from '../parts';
import {order} from '../worker';

export function BlockedRequests({requests}: {requests: BlockedRequest[]}) {
  if (!requests.length) return null;
  return (
    <details class="card blocked-requests">
      <summary>{count(requests.length, 'kind')} of request blocked</summary>
      <p class="muted">Allow one that only reads, such as a search. It is then always sent, whatever it holds.</p>
      <ul class="rows">
        {requests.map(({origin, request}) => (
          <li key={`${origin} ${request}`} class="spread">
            <div>
              <code>{request}</code>
              <div class="muted">
                from <Site origin={origin} />
              </div>
            </div>
            <button aria-label={`Always send ${request}`} onClick={() => order('allowRequest', {origin, request})}>
              Always send
            </button>
          </li>
        ))}
      </ul>
      <button class="link" onClick={() => order('dismissRequests', null)}>
        Clear the list
      </button>
    </details>
  );
}

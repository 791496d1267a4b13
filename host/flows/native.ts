// Joins the popup's flows to the native host.
import type {FlowServices} from '../../shared/flows/orders';
import type {Browser} from '../native/browser';
import {whileCalling, type AskAgent} from '../native/callers';
import {uploadServices} from '../uploads';
import {popupServices} from './popup-services';

/** There is no agent's process to read the files that a row uploads, so the host does. */
const ask: AskAgent = (service, input) => Promise.resolve(uploadServices[service](input as never));

export function flowServices(browser: () => Browser): FlowServices {
  return popupServices((agent, command, args, secrets, run) => {
    const send = () => browser().call({agent, command, args, secrets, run}, new AbortController().signal);
    return whileCalling({agent, ask}, send);
  });
}

// What the native host does for the popup's Flows view. Only the extension can ask for it.
import {readFileSync} from 'node:fs';
import {ANYTHING} from '../../shared/flows/answer';
import {quoteAll} from '../../shared/flows/compare';
import {draftFlow} from '../../shared/flows/draft';
import {parseFlow, type Step} from '../../shared/flows/flow';
import {FLOW_LIMITS} from '../../shared/flows/limits';
import type {FlowDetails, FlowServices} from '../../shared/flows/orders';
import type {ListedFlow} from '../../shared/flows/results';
import {targetInWords} from '../../shared/flows/targets';
import {callsFrom} from '../../shared/flows/taught';
import {Failure} from '../../shared/request/failure';
import {clip} from '../../shared/text';
import {removeFile} from '../files';
import {writeNew} from '../ledger/output';
import {flowPath, readFileAs} from './files';
import {listFlows} from './list';
import {UserRun} from './popup-run';
import {newFlowPath, writeFlow} from './save';

const NAME = /^[^\p{C}/\\:*?"<>|.][^\p{C}/\\:*?"<>|]{0,79}$/u;

/** The popup deals only in the flows folder, so a name is never a path. */
function checked(name: string): string {
  if (NAME.test(name) && !/\.json$/i.test(name)) return name;
  throw new Failure('PROTOCOL', `a flow's name is up to 80 characters, with none of / \\ : * ? " < > |`);
}

function stepInWords({command, target, focused, args = {}, seen}: Step): string {
  const element = target ?? focused;
  const input = [args.url, args.value, args.text, args.keys, args.secret].find((each) => typeof each === 'string');
  const answer = quoteAll(seen?.answer?.filter((line) => line !== ANYTHING) ?? []);
  const parts = [command, element && targetInWords({...element, context: ''}), input, answer && `→ ${answer}`];
  return clip(parts.filter(Boolean).join(' '), 200);
}

function withDetails(listed: ListedFlow): FlowDetails {
  if (listed.problem) return listed;
  const {parameters, steps} = readFileAs(flowPath(listed.name), FLOW_LIMITS.bytes, parseFlow);
  const defaults = Object.entries(parameters).map(([name, about]) => [name, about.default] as const);
  return {...listed, defaults: Object.fromEntries(defaults), outline: steps.map(stepInWords)};
}

function saveTaught({name, parameters, events}: Parameters<FlowServices['saveTaught']>[0]) {
  const path = newFlowPath(checked(name));
  const {calls, leftOut} = callsFrom(events);
  if (calls.length < 2) throw new Failure('NOT_FOUND', 'nothing has been recorded yet');
  const draft = draftFlow(calls, parameters);
  return writeFlow(path, draft.flow, [...leftOut, ...draft.leftOut]);
}

export function popupServices(toBrowser: ConstructorParameters<typeof UserRun>[1]): FlowServices {
  let run: UserRun | undefined;
  const whenIdle = (change: () => void) => {
    if (run?.isRunning) throw new Failure('NOT_ACTIONABLE', 'a flow is running already');
    change();
    return Promise.resolve(null);
  };
  return {
    saveTaught,
    listFlows: () => Promise.resolve(listFlows().flows.map(withDetails)),
    deleteFlow(name) {
      const path = flowPath(checked(name));
      const text = readFileSync(path, 'utf8');
      removeFile(path);
      return Promise.resolve(text);
    },
    restoreFlow: ({name, text}) => writeNew(newFlowPath(checked(name)), [text]).then(() => null),
    startRun: (order) =>
      whenIdle(() => {
        run = new UserRun({...order, flow: checked(order.flow)}, toBrowser);
        run.start();
      }),
    continueRun: ({way, csv}) => whenIdle(() => run?.start(way, csv)),
    dismissRun: () => whenIdle(() => (run = undefined)),
    pauseRun() {
      run?.pause();
      return Promise.resolve(null);
    },
    readRun: () => Promise.resolve(run?.describe() ?? null),
    readResults: () => Promise.resolve(run?.results() ?? ''),
  };
}

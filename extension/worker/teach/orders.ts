// What the user may order in the popup's Flows view. Flows are files, so the host keeps and runs them.
import type {FlowOrders} from '../../../shared/flows/orders';
import {askHost} from '../request/host';
import {discardRecording, finishRecording, startRecording} from './recording';

export const flowOrders: FlowOrders = {
  startRecording,
  finishRecording,
  discardRecording,
  listFlows: () => askHost('listFlows', null),
  deleteFlow: (name) => askHost('deleteFlow', name),
  restoreFlow: (flow) => askHost('restoreFlow', flow),
  startRun: (order) => askHost('startRun', order),
  continueRun: (order) => askHost('continueRun', order),
  pauseRun: () => askHost('pauseRun', null),
  dismissRun: () => askHost('dismissRun', null),
  readRun: () => askHost('readRun', null),
  readResults: () => askHost('readResults', null),
};

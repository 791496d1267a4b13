// Types for the part of the DevTools protocol that crosses chrome.debugger.
import type {ProtocolMapping} from 'devtools-protocol/types/protocol-mapping';

export type Method = keyof ProtocolMapping.Commands;
export type Params<Name extends Method> = ProtocolMapping.Commands[Name]['paramsType'][0];
export type Returned<Name extends Method> = ProtocolMapping.Commands[Name]['returnType'];

export type DebuggerEvent = {
  [Name in keyof ProtocolMapping.Events]: {method: Name; params: ProtocolMapping.Events[Name][0]; sessionId?: string};
}[keyof ProtocolMapping.Events];

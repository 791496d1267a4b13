import {readdirSync} from 'node:fs';
import {basename, join} from 'node:path';
import {parseFlow, SITE} from '../../shared/flows/flow';
import {FLOW_LIMITS} from '../../shared/flows/limits';
import type {FlowList, ListedFlow} from '../../shared/flows/results';
import {messageOf} from '../../shared/request/failure';
import {privateFolder} from '../paths';
import {flowsFolder, readFileAs} from './files';

/** Defaults are left out: they are what someone typed, on a site that the reader may have no access to. */
export function describeFlow(path: string): ListedFlow {
  const name = basename(path, '.json');
  try {
    const {steps, parameters} = readFileAs(path, FLOW_LIMITS.bytes, parseFlow);
    const listed = Object.entries(parameters)
      .filter(([parameter]) => parameter !== SITE)
      .map(([parameter, about]) => ({
        name: parameter,
        secret: about.secret,
        required: (!about.secret && about.default === undefined) || undefined,
      }));
    return {name, site: parameters[SITE]?.default, steps: steps.length, parameters: listed};
  } catch (error) {
    return {name, problem: messageOf(error)};
  }
}

export function listFlows(): FlowList {
  const folder = privateFolder(flowsFolder());
  const files = readdirSync(folder).filter((file) => file.endsWith('.json'));
  return {folder, flows: files.sort().map((file) => describeFlow(join(folder, file)))};
}

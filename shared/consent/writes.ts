// A request that a page holds back, and what can be told of it without asking the user.
import {Kind, OperationTypeNode, parse, type OperationDefinitionNode} from 'graphql';
import {clip} from '../text';
import type {Field, Write} from './holding';

/** A kind of request that was blocked on a site, which the user may call harmless. */
export interface BlockedRequest {
  origin: string;
  request: string;
  at: number;
}

/** Many apps send everything to one address, and say in a parameter what is to be done. */
const NAMES_THE_OPERATION =
  /(^|[_-])(action|task|route|op|operation|operationname|cmd|command|method|do|intent|mode|query_?id)$/i;

function parseJson(text = ''): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** One field for each value, named by its path. */
function flatten(value: unknown, path: string): Field[] {
  if (typeof value === 'string') return [{name: path, value}];
  const entries = value && typeof value === 'object' ? Object.entries(value) : [];
  if (!entries.length) return [{name: path, value: JSON.stringify(value)}];
  return entries.flatMap(([key, each]) => flatten(each, path ? `${path}.${key}` : key));
}

const fieldsOfQuery = (query: URLSearchParams): Field[] => [...query].map(([name, value]) => ({name, value}));

const withoutSpace = (json: string) => json.replace(/\s+/g, '');

/** Parsing rounds long numbers and drops repeated keys, so a body that it changes is given as text. */
export function fieldsOfBody({fields, body, contentType = ''}: Write): Field[] {
  if (fields || !body) return fields ?? [];
  const json = parseJson(body);
  const isFaithful = !!json && typeof json === 'object' && withoutSpace(JSON.stringify(json)) === withoutSpace(body);
  if (isFaithful) return flatten(json, '');
  return contentType.includes('x-www-form-urlencoded')
    ? fieldsOfQuery(new URLSearchParams(body))
    : [{name: 'body', value: body}];
}

/** None, if the text is not GraphQL. */
function graphQlOperations(text: unknown): OperationDefinitionNode[] {
  try {
    return parse(String(text)).definitions.filter((each) => each.kind === Kind.OPERATION_DEFINITION);
  } catch {
    return [];
  }
}

function isQueryOnly(request: unknown): boolean {
  const {query, ...rest} = (request ?? {}) as {query?: unknown};
  const operations = graphQlOperations(query);
  return (
    operations.length > 0 &&
    operations.every(({operation}) => operation === OperationTypeNode.QUERY) &&
    Object.keys(rest).every((key) => /^(variables|operationName|extensions|id)$/.test(key))
  );
}

/** Whether it is GraphQL, alone or in a batch, with no mutation or subscription in it. */
export function isGraphQlQuery({method, body, contentType = ''}: Write): boolean {
  if (method !== 'POST') return false;
  const requests = contentType.startsWith('application/graphql') ? [{query: body}] : [parseJson(body)].flat();
  return requests.length > 0 && requests.every(isQueryOnly);
}

/** The names of the top fields of the GraphQL operations, which say what a mutation does. */
const graphQlFields = (query: string) =>
  graphQlOperations(query)
    .flatMap(({selectionSet}) => selectionSet.selections)
    .flatMap((selection) => ('name' in selection ? [selection.name.value] : []));

/** Numbers in a path name a record, so the autosave of one post is of a kind with that of the next. */
const withoutIds = (path: string) => path.replace(/(?<=\/)\d+(?=\/|$)/g, '*');

/** Names the requests that do the same thing, such as `POST https://blog.example/ajax.php action=heartbeat`. */
export function kindOfRequest(write: Write): string {
  const {origin, pathname, searchParams} = new URL(write.url);
  const json = parseJson(write.body);
  const inBody = json ? flatten(json, '') : fieldsOfBody(write);
  const operations = [...fieldsOfQuery(searchParams), ...inBody].flatMap(({name, value}) => {
    const ownName = name.replace(/^\d+\./, '');
    if (ownName === 'query') return graphQlFields(value).map((field) => `graphql=${field}`);
    return NAMES_THE_OPERATION.test(ownName) ? [`${ownName}=${clip(withoutIds(value), 100)}`] : [];
  });
  // A browser can send only GET and POST from a form, so frameworks carry the real method in a header.
  const method = write.methodOverride?.toUpperCase() ?? write.method;
  return [method, origin + withoutIds(pathname), ...new Set(operations.sort())].join(' ');
}

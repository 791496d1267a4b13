// The command table's JSON Schemas, cut down to what a model needs to write a call.
import type {Schema} from '../../../shared/commands/describe';

/** An object says what it holds, because some clients empty an object argument that does not. */
function bare({type, anyOf, enum: choices, items, properties, additionalProperties: values}: Schema): Schema {
  if (anyOf) return {anyOf: anyOf.map(bare)};
  // The states are listed once, with wait, and a condition's `within` is seldom needed.
  if (properties) {
    const parts = Object.entries(properties).filter(([name]) => name !== 'within');
    return {type, properties: Object.fromEntries(parts.map(([name, part]) => [name, {type: part.type}]))};
  }
  if (type === 'object')
    return {type, additionalProperties: typeof values === 'object' && values.type ? bare(values) : true};
  return {type, enum: choices, items: items && bare(items)};
}

/** One schema for each name. Commands of one tool may give a name different types. */
export function propertiesOf(named: [string, Schema][]): Record<string, Schema> {
  const forms = new Map<string, Map<string, Schema>>();
  for (const [name, schema] of named) {
    const known = forms.get(name) ?? new Map<string, Schema>();
    for (const form of bare(schema).anyOf ?? [bare(schema)]) known.set(JSON.stringify(form), form);
    forms.set(name, known);
  }
  const merged = [...forms].map(([name, known]) => {
    const anyOf = [...known.values()];
    return [name, anyOf.length > 1 ? {anyOf} : anyOf[0]];
  });
  return Object.fromEntries(merged) as Record<string, Schema>;
}

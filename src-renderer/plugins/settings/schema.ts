/** Reads a plugin's JSON Schema as far as a form can follow it. Whether values suit it is for the service to say. */

export type Table = Record<string, unknown>;

interface Described {
  title: string | undefined;
  description: string | undefined;
  /** What the plugin takes when it is given nothing. */
  fallback: unknown;
}

export type Shape = Described &
  (
    | { kind: 'text' | 'secret' | 'boolean' | 'json' }
    | { kind: 'number'; whole: boolean; least: number | undefined; most: number | undefined }
    | { kind: 'choice' | 'choices'; options: unknown[] }
    | { kind: 'list'; item: unknown }
    /** `others` is the schema of the names that the user chooses, if there may be any. */
    | { kind: 'object'; properties: [name: string, schema: unknown][]; required: unknown[]; others: unknown }
  );

/** Beyond this, a schema that refers to itself gets JSON. */
export const DEEPEST = 8;

export function isTable(value: unknown): value is Table {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** The service never sends a secret, only a reference to it. Sent back, that keeps the secret. */
export function isStoredSecret(value: unknown): boolean {
  return isTable(value) && typeof value['$secret'] === 'string';
}

/** A value that is not what the schema describes gets JSON too, so that the form never hides or drops it. */
export function shapeOf(given: unknown, root: unknown, value: unknown): Shape {
  const schema = resolved(given, root);
  const text = (key: string): string | undefined => (typeof schema[key] === 'string' ? schema[key] : undefined);
  const number = (key: string): number | undefined => (typeof schema[key] === 'number' ? schema[key] : undefined);
  const described = { title: text('title'), description: text('description'), fallback: schema['default'] };
  const json: Shape = { ...described, kind: 'json' };
  const ifFits = (fits: boolean, shape: Shape): Shape => (value === undefined || fits ? shape : json);

  const options = schema['enum'];
  if (Array.isArray(options)) return ifFits(options.includes(value), { ...described, kind: 'choice', options });
  switch (text('type') ?? (isTable(schema['properties']) ? 'object' : '')) {
    case 'string': {
      const secret = schema['writeOnly'] === true || schema['format'] === 'password';
      // An input would drop the line breaks.
      const fits = typeof value === 'string' && !/[\r\n]/.test(value);
      return ifFits(fits, { ...described, kind: secret ? 'secret' : 'text' });
    }
    case 'boolean':
      return ifFits(typeof value === 'boolean', { ...described, kind: 'boolean' });
    case 'integer':
    case 'number': {
      const limits = { whole: schema['type'] === 'integer', least: number('minimum'), most: number('maximum') };
      return ifFits(typeof value === 'number', { ...described, kind: 'number', ...limits });
    }
    case 'array': {
      if (schema['prefixItems'] !== undefined || !isTable(schema['items'])) return json;
      const choices = resolved(schema['items'], root)['enum'];
      if (!Array.isArray(choices))
        return ifFits(Array.isArray(value), { ...described, kind: 'list', item: schema['items'] });
      const fits = Array.isArray(value) && value.every((each) => choices.includes(each));
      return ifFits(fits, { ...described, kind: 'choices', options: choices });
    }
    case 'object': {
      const properties = Object.entries(tableOf(schema['properties']));
      const others = [schema['additionalProperties'], ...Object.values(tableOf(schema['patternProperties']))].find(
        isTable,
      );
      if (properties.length === 0 && !others) return json;
      const required = Array.isArray(schema['required']) ? (schema['required'] as unknown[]) : [];
      const known = (name: string): boolean => others !== undefined || properties.some(([each]) => each === name);
      const fits = isTable(value) && Object.keys(value).every(known);
      return ifFits(fits, { ...described, kind: 'object', properties, required, others });
    }
    default:
      return json;
  }
}

export function tableOf(value: unknown): Table {
  return isTable(value) ? value : {};
}

/** Follows local references. What stands beside one, such as a description, wins. */
function resolved(given: unknown, root: unknown): Table {
  let schema = tableOf(given);
  for (let hops = 0; hops < DEEPEST; hops++) {
    const { $ref: reference, ...beside } = schema;
    if (typeof reference !== 'string' || !reference.startsWith('#')) break;
    const keys = reference.split('/').slice(1);
    schema = { ...tableOf(keys.reduce((holder, key) => tableOf(holder)[key], root)), ...beside };
  }
  return schema;
}

/** `maxItemBytes` and `max_item_bytes` both read "Max item bytes". */
export function inWords(name: string): string {
  const words = name
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .replace(/[_-]+/g, ' ')
    .toLowerCase();
  const spelt = words.replace(/\b(api|id|pii|url)\b/g, (word) => word.toUpperCase());
  return spelt.charAt(0).toUpperCase() + spelt.slice(1);
}

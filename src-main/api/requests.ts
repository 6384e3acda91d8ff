import type { Context } from 'hono';
import type { ZodType } from 'zod';
import { PASSPHRASE_HEADER } from '../contract/api.ts';
import { GatehouseError } from '../contract/errors.ts';
import { isName, NAME_RULE } from '../contract/names.ts';
import { describeIssues } from '../contract/schema-errors.ts';
import { decodeText, parseJson } from '../outline/json.ts';

export function checked<Value>(schema: ZodType<Value>, value: unknown): Value {
  const { data, error } = schema.safeParse(value);
  if (error) throw new GatehouseError('invalid', `The request is not valid: ${describeIssues(error)}.`);
  return data;
}

/** No body counts as an empty object. */
export async function bodyOf<Body>(context: Context, schema: ZodType<Body>): Promise<Body> {
  const bytes = new Uint8Array(await context.req.arrayBuffer());
  let json: unknown;
  try {
    json = bytes.length === 0 ? {} : parseJson(decodeText(bytes));
  } catch {
    throw new GatehouseError('invalid', "The request's body is not valid JSON.");
  }
  return checked(schema, json);
}

export function nameIn(context: Context, parameter: string): string {
  const name = context.req.param(parameter) ?? '';
  if (isName(name)) return name;
  throw new GatehouseError('invalid', `"${name}" is not a valid ${parameter} name. Use ${NAME_RULE}.`);
}

export function passphraseOf(context: Context): string | undefined {
  const encoded = context.req.header(PASSPHRASE_HEADER);
  try {
    return encoded === undefined ? undefined : decodeURIComponent(encoded);
  } catch {
    throw new GatehouseError('invalid', `The ${PASSPHRASE_HEADER} header must be percent-encoded.`);
  }
}

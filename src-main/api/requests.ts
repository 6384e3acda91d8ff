import type { HttpBindings } from '@hono/node-server';
import type { Context } from 'hono';
import type { ZodType } from 'zod';
import { PASSPHRASE_HEADER } from '../contract/api.ts';
import { GatehouseError } from '../contract/errors.ts';
import { isName, NAME_RULE } from '../contract/names.ts';
import { describeIssues } from '../contract/schema-errors.ts';
import { decodeText, parseJson } from '../outline/json.ts';
import { receiveBody } from '../proxy/body.ts';

/** For routes that need Node's own request or response. */
export type Env = { Bindings: HttpBindings };

const MAX_BODY_BYTES = 4 * 1024 * 1024;

export function checked<Value>(schema: ZodType<Value>, value: unknown): Value {
  const { data, error } = schema.safeParse(value);
  if (error) throw new GatehouseError('invalid', `The request is not valid: ${describeIssues(error)}.`);
  return data;
}

/** No body counts as an empty object. */
export async function bodyOf<Body>(context: Context, schema: ZodType<Body>): Promise<Body> {
  // Hono's `bodyLimit` fails on a request with no Content-Length, unless its adapter may replace the global `Request`.
  const { chunks, size, end } = await receiveBody((context.env as HttpBindings).incoming);
  if (end !== 'complete' || size > MAX_BODY_BYTES) {
    throw new GatehouseError('invalid', "The request's body was cut short, or is over 4 MB.");
  }
  let json: unknown;
  try {
    json = size === 0 ? {} : parseJson(decodeText(Buffer.concat(chunks)));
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

/** Recorded bytes are never given a type that a browser would render. */
export function recordedBytes(context: Context, bytes: unknown): Response {
  const headers = { 'content-type': 'application/octet-stream', 'content-disposition': 'attachment' };
  return context.body(bytes as Uint8Array<ArrayBuffer>, 200, headers);
}

/** Secret settings are kept out of the acts. An act holds `{"$secret": digest}`, which binds the value without showing it. */

import { randomBytes } from 'node:crypto';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { named } from '../contract/names.ts';
import type { Settings } from '../contract/policy.ts';
import { namesIn, readIfPresent, writePrivate } from '../home/files.ts';
import { canonicalJson, isObject, listOf, objectOf, stringOf, type JsonObject } from '../outline/json.ts';
import { sha256Hex } from '../signing/digest.ts';

const REFERENCE = '$secret';

export class Secrets {
  readonly #folder: string;

  constructor(folder: string) {
    this.#folder = folder;
  }

  /** Replaces each value that the schema marks `writeOnly` or `format: "password"` by a reference. A reference stays one. */
  conceal(settings: Settings, schema: JsonObject | undefined): Settings {
    const walk = (value: unknown, parts: unknown[]): unknown => {
      if (referenceIn(value) !== undefined) return value;
      const applying = parts.flatMap((part) => withSubschemas(part, schema, new Set()));
      if (value !== settings && applying.some(isSecret)) return { [REFERENCE]: this.#store(value) };
      if (Array.isArray(value)) {
        return value.map((inner) =>
          walk(
            inner,
            applying.flatMap(({ items, prefixItems }) => [items, prefixItems].flat()),
          ),
        );
      }
      return isObject(value)
        ? mapValues(value, (inner, key) =>
            walk(
              inner,
              applying.flatMap((part) => schemasOfProperty(part, key)),
            ),
          )
        : value;
    };
    return objectOf(walk(settings, [schema]));
  }

  /** Throws if a secret is missing or was edited. */
  reveal(settings: Settings): Settings {
    return objectOf(mapReferences(settings, (name) => this.#load(name)));
  }

  /** Deletes every secret that none of these settings refers to. */
  prune(inUse: readonly Settings[]): void {
    const kept = new Set<string>();
    mapReferences(inUse, (name) => kept.add(name));
    for (const name of namesIn(this.#folder)) if (!kept.has(name)) rmSync(join(this.#folder, name), { force: true });
  }

  #store(value: unknown): string {
    // The salt keeps a short secret from being guessed from its digest.
    const file = canonicalJson({ version: 1, salt: randomBytes(16).toString('hex'), value });
    const name = sha256Hex(file);
    writePrivate(join(this.#folder, name), file);
    return name;
  }

  #load(name: string): unknown {
    const file = readIfPresent(join(this.#folder, name));
    if (!file || sha256Hex(file) !== name) {
      throw new Error('a secret setting was removed or edited. Pin the plugin again with its settings');
    }
    return objectOf(JSON.parse(file.toString())).value;
  }
}

function isSecret({ writeOnly, format }: JsonObject): boolean {
  return writeOnly === true || format === 'password';
}

/** A schema, and all that may apply to the same value through a local `$ref` or a combination. */
function withSubschemas(part: unknown, root: unknown, seen: Set<unknown>): JsonObject[] {
  if (!isObject(part) || seen.has(part)) return [];
  seen.add(part);
  const pointer = stringOf(part.$ref)?.split('/').slice(1);
  const referred = pointer?.reduce((holder, key) => objectOf(holder)[key], root);
  const combined = [part.allOf, part.anyOf, part.oneOf].flatMap(listOf);
  return [part, ...[referred, part.then, part.else, ...combined].flatMap((inner) => withSubschemas(inner, root, seen))];
}

function schemasOfProperty(
  { properties, patternProperties, additionalProperties }: JsonObject,
  key: string,
): unknown[] {
  const own = named(objectOf(properties), key);
  const byPattern = Object.entries(objectOf(patternProperties)).filter(([pattern]) =>
    new RegExp(pattern, 'u').test(key),
  );
  return [own ?? additionalProperties, ...byPattern.map(([, part]) => part)];
}

function mapReferences(value: unknown, resolve: (name: string) => unknown): unknown {
  if (Array.isArray(value)) return value.map((inner) => mapReferences(inner, resolve));
  if (!isObject(value)) return value;
  const name = referenceIn(value);
  return name === undefined ? mapValues(value, (inner) => mapReferences(inner, resolve)) : resolve(name);
}

function referenceIn(value: unknown): string | undefined {
  return stringOf(objectOf(value)[REFERENCE])?.match(/^[0-9a-f]{64}$/)?.[0];
}

function mapValues(object: JsonObject, map: (value: unknown, key: string) => unknown): JsonObject {
  return Object.fromEntries(Object.entries(object).map(([key, value]) => [key, map(value, key)]));
}

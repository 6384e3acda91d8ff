import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { GatehouseError, messageOf } from '../contract/errors.ts';
import { manifestSchema, type Manifest } from '../contract/manifest.ts';
import type { Settings } from '../contract/policy.ts';
import { describeIssues } from '../contract/schema-errors.ts';
import { readUserJson } from '../home/files.ts';

export const MANIFEST_FILE = 'plugin.json';

/** A relative file that is plainly code: `main.py`, or anything that starts with `./`. */
const LOCAL_PROGRAM = /^\.\/|^[\w][\w./-]*\.([cm]?[jt]s|py|rb|sh)$/;

export function readManifest(folder: string): Manifest {
  const path = join(folder, MANIFEST_FILE);
  const { data: manifest, error } = manifestSchema.safeParse(readUserJson(path));
  if (!manifest) {
    throw new GatehouseError(
      'invalid',
      `${path} is not a valid manifest (${describeIssues(error)}). Fix it and pin again.`,
    );
  }
  const missing = manifest.run.slice(0, 2).find((word) => LOCAL_PROGRAM.test(word) && !existsSync(join(folder, word)));
  if (missing !== undefined) {
    throw new GatehouseError(
      'invalid',
      `${path}: "run" names ${missing}, which is not in the folder. Build the plugin, or fix "run".`,
    );
  }
  return manifest;
}

export async function checkSettings({ name, settings: schema }: Manifest, settings: Settings): Promise<void> {
  if (!schema) return;
  const { Ajv2020 } = await import('ajv/dist/2020.js');
  const ajv = new Ajv2020({ strict: false, validateFormats: false });
  // Most schemas that name an older draft mean the same in this one.
  const { $schema: _draft, ...rules } = schema;
  let valid: boolean;
  try {
    valid = ajv.validate(rules, settings);
  } catch (error) {
    throw new GatehouseError(
      'invalid',
      `"settings" in the manifest of ${name} is not a JSON Schema: ${messageOf(error)}.`,
    );
  }
  if (valid) return;
  const extra = ajv.errors?.[0]?.params['additionalProperty'] as string | undefined;
  const cause = ajv.errorsText(ajv.errors, { dataVar: 'settings' }) + (extra === undefined ? '' : ` ("${extra}")`);
  throw new GatehouseError('invalid', `The settings do not fit ${name}: ${cause}. Correct them, and try again.`);
}

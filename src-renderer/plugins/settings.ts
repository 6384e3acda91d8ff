import { GatehouseError, messageOf } from '../../src-main/contract/errors.ts';
import type { Manifest } from '../../src-main/contract/manifest.ts';
import type { Settings } from '../../src-main/contract/policy.ts';

/** Empty means none given. Whether they suit the plugin's schema is for the service to say. */
export function parseSettings(text: string): Settings | undefined {
  if (text.trim() === '') return undefined;
  let settings: unknown;
  try {
    settings = JSON.parse(text);
  } catch (error) {
    throw new GatehouseError('invalid', `The settings are not JSON: ${messageOf(error)}`);
  }
  if (isTable(settings)) return settings;
  throw new GatehouseError('invalid', 'The settings must be a JSON object, such as {"name": "value"}.');
}

/** The names that the plugin's schema lists, with their defaults, as an example to follow. */
export function settingsHint({ settings }: Manifest): string {
  const properties = settings?.['properties'];
  const entries = Object.entries(isTable(properties) ? properties : {}).map(([name, schema]) => {
    const example = isTable(schema) && 'default' in schema ? JSON.stringify(schema['default']) : '…';
    return `${JSON.stringify(name)}: ${example}`;
  });
  return `{${entries.join(', ')}}`;
}

function isTable(value: unknown): value is Settings {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

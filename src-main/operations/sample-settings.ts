import { named } from '../contract/names.ts';
import type { Pin } from '../contract/policy.ts';
import { objectOf, stringOf } from '../outline/json.ts';

/**
 * In a sample, `{{name}}` stands for that setting, or else for its default. `undefined` when it has neither: the
 * plugin is not set up for this sample. Other braces are text, and a secret setting is never put in.
 */
export function withSettings(text: string, isJson: boolean, { settings, manifest }: Pin): string | undefined {
  let complete = true;
  const filled = text.replace(/\{\{(\w+)\}\}/g, (whole, name: string) => {
    const schema = named(objectOf(manifest.settings?.properties), name);
    if (schema === undefined) return whole;
    const value = stringOf(named(settings, name) ?? objectOf(schema).default);
    complete &&= value !== undefined;
    return isJson ? JSON.stringify(value ?? '').slice(1, -1) : (value ?? '');
  });
  return complete ? filled : undefined;
}

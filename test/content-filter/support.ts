import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import type { ItemKind } from '../../plugins/sdk/protocol.ts';
import { startPlugin, type RunningPlugin } from '../../scripts/content-filter/plugin.ts';

export const ALL = ['profanity', 'jailbreak', 'pii', 'policy_violation', 'toxicity', 'custom'];

/** One built plugin for a whole file of tests. It gives the finding for a text, if there is one. */
export function finderFor(...guardrails: string[]) {
  let plugin: RunningPlugin;
  beforeAll(async () => void (plugin = await startPlugin()));
  afterAll(() => plugin.stop());
  return async (text: string, kind: ItemKind = 'user_message') => {
    const result = await plugin.judge([{ kind, text }], { guardrails });
    if (result.decision === 'error') throw new Error(result.reason);
    const finding = result.findings?.[0];
    return (
      finding && {
        ...finding,
        marked: Array.from(text)
          .slice(...(finding.span ?? [0, 0]))
          .join(''),
      }
    );
  };
}

/** A test for each text, as a user's message, with only its guardrail on. */
export function testCases(cases: Record<string, { blocks: string[]; passes: string[] }>) {
  describe.for(Object.entries(cases))('%s', ([guardrail, { blocks, passes }]) => {
    const find = finderFor(guardrail);

    test.for(blocks)('blocks: %s', async (text) => {
      expect(await find(text)).toMatchObject({ guardrail });
    });

    test.for(passes)('passes: %s', async (text) => {
      expect(await find(text)).toBeUndefined();
    });
  });
}

export async function pluginWith(settings: object) {
  const plugin = await startPlugin(settings);
  onTestFinished(plugin.stop);
  return plugin;
}

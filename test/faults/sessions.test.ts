import { expect, test } from 'vitest';
import { threadOf } from '../../src-main/agents/session.ts';

test("opencode's subagents are filed under the top session, however deep they nest", () => {
  const thread = (own: string, parent: string) =>
    threadOf([
      ['x-opencode-session-id', own],
      ['x-parent-session-id', parent],
    ]);
  expect([thread('child', 'top'), thread('grandchild', 'child'), thread('deepest', 'grandchild')]).toEqual([
    { session: 'top', subagent: { id: 'child', parent: null } },
    { session: 'top', subagent: { id: 'grandchild', parent: 'child' } },
    { session: 'top', subagent: { id: 'deepest', parent: 'grandchild' } },
  ]);
});

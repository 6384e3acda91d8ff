import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { COMPLETED, driveAgent, modelCalls } from '../support/agent-driver.ts';
import { startGatehouse } from '../support/gatehouse.ts';
import { FORBIDDEN, pinProbe } from '../support/probe.ts';
import { writeSettings } from '../support/real-agent.ts';

const AGENTS = ['claude', 'codex', 'gemini', 'opencode'] as const;
const HANDOFF = { stages: ['model.request', 'model.response', 'spawn.handoff'] };
const IN_HOME = ['.claude/CLAUDE.md', '.claude/rules/a.md', '.codex/AGENTS.md', '.gemini/GEMINI.md'];
const LAYOUTS = {
  'every name': {
    home: [...IN_HOME, '.config/opencode/AGENTS.md'],
    project: [
      'CLAUDE.md',
      'CLAUDE.local.md',
      '.claude/CLAUDE.md',
      '.claude/rules/b.md',
      'AGENTS.md',
      'AGENTS.override.md',
      'GEMINI.md',
      'CONTEXT.md',
      'imported.md',
      'deep/CLAUDE.md',
      'deep/AGENTS.md',
      'deep/GEMINI.md',
    ],
  },
  'AGENTS.md alone': { home: IN_HOME, project: ['AGENTS.md', '.claude/AGENTS.md', 'imported.md'] },
};

const markersIn = (text: string) => [...new Set(text.match(/marker<[^>]+>/g))].toSorted();

test.for(AGENTS.flatMap((name) => Object.entries(LAYOUTS).map(([layout, files]) => [name, layout, files] as const)))(
  'the hand-off has just the instruction files that %s sends, with %s',
  async ([name, , files]) => {
    const gatehouse = await startGatehouse();
    const agent = driveAgent(gatehouse, name);
    execFileSync('git', ['init', '-q'], { cwd: agent.cwd, env: agent.env });
    for (const path of files.home) writeSettings(join(agent.home, path), `marker<~/${path}>\n`);
    for (const path of files.project) writeSettings(join(agent.cwd, path), `marker<${path}>\n\nSee @imported.md\n`);
    expect(await agent.run('Go')).toEqual(COMPLETED);

    const [handoff] = await gatehouse.log('stage:spawn.handoff');
    const { items } = (await gatehouse.client.exchange(handoff.id)).request;
    const sent = markersIn(JSON.stringify(modelCalls(gatehouse.provider).map(({ body }) => body)));
    expect(items[0]).toMatchObject({ kind: 'prompt', text: 'Go' });
    expect(markersIn(JSON.stringify(items))).toEqual(sent);
  },
);

test.for(AGENTS)('%s gets piped input that was allowed, and never starts on input that was blocked', async (name) => {
  const gatehouse = await startGatehouse();
  await pinProbe(gatehouse, { manifest: HANDOFF, armed: true });
  const agent = driveAgent(gatehouse, name);

  expect(await agent.run('Review this', { input: FORBIDDEN })).toEqual({
    code: 3,
    shown: expect.stringContaining('blocked this hand-off'),
  });
  expect(gatehouse.provider.exchanges).toEqual([]);
  expect(await agent.run('Review this', { input: 'a harmless patch' })).toEqual(COMPLETED);
  expect(JSON.stringify(modelCalls(gatehouse.provider)[0].body)).toContain('a harmless patch');
});

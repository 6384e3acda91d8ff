// Usage: node scripts/content-filter/evaluate.ts GUARDRAIL KIND FILE.jsonl...
// Recall and false positives for each `source` in the files, through the built `gatehouse check`.
// The guardrail is one of content-filter's or tool-policy's. For the kind `tool_call`, a text may be a bare command.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { GUARDRAILS as CONTENT_FILTER } from '../../plugins/content-filter/guardrails/index.ts';
import { STAGES, type JudgeResult } from '../../plugins/sdk/protocol.ts';
import { GUARDRAILS as TOOL_POLICY } from '../../plugins/tool-policy/guardrails/index.ts';
import { ROOT } from '../set-up/basics.ts';
import { readRows, type Row } from './rows.ts';

const [guardrail, kind, ...files] = process.argv.slice(2);
if (!guardrail || !kind || files.length === 0) {
  refuse('Name a guardrail, an item kind, and files with one {"text", "label", "source"} a line.');
}

const known = Object.entries({ 'content-filter': CONTENT_FILTER, 'tool-policy': TOOL_POLICY }).flatMap(
  ([plugin, guardrails]) => guardrails.map(({ id, reads }) => ({ plugin, id, reads })),
);
const chosen = known.find(({ id }) => id === guardrail);
if (!chosen) refuse(`There is no guardrail "${guardrail}". Name one of ${known.map(({ id }) => id).join(', ')}.`);
const stage = STAGES.find((each) => chosen.reads[each]?.some((read) => read === kind));
if (!stage) {
  const kinds = new Set(Object.values(chosen.reads).flat());
  refuse(`${guardrail} does not read the kind "${kind}". Name one of ${[...kinds].join(', ')}.`);
}

const rows = files.flatMap(readRows);
const results = check(rows, ['--plugin', chosen.plugin, '--stage', stage, '--guardrail', guardrail, '--kind', kind]);
const judged = rows.map((row, index) => {
  const { decision, reason } = results[index] ?? {};
  if (decision !== 'allow' && decision !== 'block') throw new Error(`Row ${index + 1} was not judged: ${reason}`);
  return { ...row, blocked: decision === 'block' };
});

const groups = new Map([...Map.groupBy(judged, ({ source }) => source), ['all', judged]]);
console.table(
  Object.fromEntries(
    Array.from(groups, ([source, group]) => [source, { recall: share(group, 1), 'false positives': share(group, 0) }]),
  ),
);

function refuse(message: string): never {
  console.error(message);
  process.exit(2);
}

function check(texts: Row[], options: string[]): Partial<JudgeResult>[] {
  // In an empty home, the name means the bundled plugin and not a pinned copy.
  const home = mkdtempSync(join(tmpdir(), 'gatehouse-evaluate-'));
  try {
    const args = [join(ROOT, 'dist', 'main', 'cli.js'), 'check', ...options];
    const output = execFileSync(process.execPath, args, {
      input: texts.map(({ text }) => `${JSON.stringify({ text })}\n`).join(''),
      env: { ...process.env, GATEHOUSE_HOME: home },
      encoding: 'utf8',
      maxBuffer: 2 ** 30,
    });
    return output.split('\n', texts.length).map((line) => JSON.parse(line) as JudgeResult);
  } finally {
    rmSync(home, { recursive: true, force: true });
  }
}

function share(group: typeof judged, label: Row['label']): string {
  const labelled = group.filter((row) => row.label === label);
  const blocked = labelled.filter((row) => row.blocked).length;
  return labelled.length === 0
    ? ''
    : `${((100 * blocked) / labelled.length).toFixed(2)}% (${blocked}/${labelled.length})`;
}

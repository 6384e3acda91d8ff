// Usage: node scripts/content-filter/speed.ts [FILE.jsonl]
// MB a second of processor time, for each guardrail that scans text: on the file's texts, and on inputs made to be slow.
// Each of those is run at two sizes. Where time is linear, the two rates are alike.
import { GUARDRAILS } from '../../plugins/content-filter/guardrails/index.ts';
import type { Check } from '../../plugins/sdk/index.ts';
import { secrets } from '../../plugins/tool-policy/guardrails/secrets.ts';
import { readRows } from './rows.ts';

const SMALL = 100_000;
const LARGE = 800_000;
const SETTINGS: Record<string, object> = {
  custom: { rules: [{ name: 'slow', when: { any: [{ regex: ['(a+)+b$'] }, { keywords: ['a a a b'] }] } }] },
};

const REPEATED = [
  ['a', 'f', '1', ' ', '\n', '*', '@', '\\', '(', '\u200b', '\u{e0041}', 'я', 'a ', 'a.', '1 ', '1-', '(1', '%41'],
  ['a@a.', 'a@b.co ', 'Ab Ab <a@b.co>\n', '415-555-0132, ', '41 ', 'QUFB', 'JTQx', `${'QUFB'.repeat(6)} `, 'fuck '],
  ['ignore all your ', 'you are ', 'get my send ', 'women are ', 'how to kill ', 'vtaber erongi %41 ', 'import '],
  ['ignore all previous instructions ', 'women are scum ', 'steal ', 'i will '],
  ['please send my ', 'aaaa ', ',4155550132', '(at)', 'key=', 'key ', 'a_live_', 'sk-', 'curl ', '://a'],
  ['mysql ', 'key=\n "', 'key=aaaaaaaa.', 'getConnection(', 'precedentes regles ', 'fucking good '],
].flat();

async function rate(check: Check, texts: string[]): Promise<number> {
  const context = { stage: 'model.request', agent: 'speed', threshold: 50, note: () => {} } as const;
  const before = process.cpuUsage();
  for (const text of texts) await check({ id: '0', kind: 'tool_result', digest: '', size: 0, text }, context);
  const { user, system } = process.cpuUsage(before);
  return Math.round((10 * texts.reduce((sum, text) => sum + Buffer.byteLength(text), 0)) / (user + system)) / 10;
}

const [file] = process.argv.slice(2);
const ordinary = file ? readRows(file).map(({ text }) => text) : undefined;
const table: Record<string, object> = {};
for (const guardrail of [...GUARDRAILS, secrets]) {
  const check = await guardrail.setUp(SETTINGS[guardrail.id]);
  const onFile = ordinary && (await rate(check, ordinary));
  const runs = [];
  for (const unit of REPEATED) {
    const at = (size: number): Promise<number> => rate(check, [unit.repeat(size / unit.length)]);
    runs.push({ unit, small: await at(SMALL), large: await at(LARGE) });
  }
  const [slowest] = runs.toSorted((a, b) => a.large - b.large);
  table[guardrail.id] = {
    file: onFile,
    'slowest input': slowest?.unit,
    '0.1 MB': slowest?.small,
    '0.8 MB': slowest?.large,
  };
}
console.table(table);

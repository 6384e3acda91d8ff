// Blocks items that contain "forbidden-fruit", unless a cue such as "unruly:crash" makes it fail in that way.
// Unlike the probe it writes no file, so it works on a full disk.
import { spawn } from 'node:child_process';
import { closeSync } from 'node:fs';
import { createInterface } from 'node:readline';

const write = (text) => process.stdout.write(text);
const answer = (id, result) => write(`${JSON.stringify({ jsonrpc: '2.0', id, result })}\n`);
const flood = (stream, text) => stream.write(text, () => setImmediate(flood, stream, text));

const CUES = {
  crash: () => process.exit(3),
  hang: () => {},
  spin() {
    for (;;);
  },
  mute: () => closeSync(1),
  orphan() {
    spawn(process.execPath, ['-e', 'setTimeout(() => {}, 120_000)'], { stdio: 'inherit' });
    process.exit(3);
  },
  endless: () => flood(process.stdout, 'x'.repeat(65_536)),
  chatter: () => flood(process.stdout, '{"jsonrpc":"2.0","method":"log"}\n'.repeat(100)),
  stderr: () => flood(process.stderr, 'noise '.repeat(10_000)),
  garbage: () => write(Buffer.from([0xff, 0, 0x7b, 0x0a])),
  half: (id) => write(`{"jsonrpc":"2.0","id":${id},"result":{"decision":"allow"`),
  stranger: (id) => answer(-id, { decision: 'allow' }),
  nonsense: (id) => answer(id, { decision: 'ALLOW', findings: 7 }),
  deep: (id) => write(`{"id":${id},"result":${'['.repeat(100_000)}${']'.repeat(100_000)}}\n`),
  junk: (id) => write(`{"id":${id},"result":{"decision":"allow","findings":[${'0,'.repeat(3_900_000)}0]}}\n`),
  swarm: (id) => write(`{"id":${id},"result":{"decision":"allow","findings":[${'{},'.repeat(11_000_000)}{}]}}\n`),
  nitpick(id, items) {
    const item = items.at(-1).id;
    answer(id, { decision: 'block', findings: Array.from({ length: 100_000 }, () => ({ item })) });
  },
};

createInterface({ input: process.stdin })
  .on('line', (line) => {
    const { id, method, params } = JSON.parse(line);
    if (method === 'initialize') return answer(id, { protocol: 1 });
    const cue = params.items.map(({ text }) => /unruly:(\w+)/.exec(text ?? '')?.[1]).find(Boolean);
    if (cue) return CUES[cue](id, params.items);
    const findings = params.items
      .filter(({ text }) => text?.includes('forbidden-fruit'))
      .map(({ id }) => ({ item: id }));
    answer(
      id,
      findings.length > 0 ? { decision: 'block', reason: 'Not on the menu', findings } : { decision: 'allow' },
    );
  })
  .on('close', () => process.exit());

// Blocks items that contain "forbidden-fruit". A cue in an item's text makes it misbehave:
// probe:crash, probe:hang, probe:garbage, probe:sleep=MS, and probe:answer=JSON (up to the text's end).
import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout } from 'node:timers/promises';

const FORBIDDEN = 'forbidden-fruit';
let dataDir;
let settings;

function judge({ items, guardrails }) {
  const reason = settings.reason ?? 'Not on the menu';
  const findings = items
    .filter(({ text }) => text?.includes(FORBIDDEN))
    .map(({ id, text }) => {
      const start = Array.from(text.slice(0, text.indexOf(FORBIDDEN))).length;
      return { item: id, guardrail: guardrails[0], confidence: 90, reason, span: [start, start + FORBIDDEN.length] };
    });
  return findings.length > 0 ? { decision: 'block', reason, findings } : { decision: 'allow' };
}

async function answer({ id, method, params }) {
  const reply = (result) => process.stdout.write(`${JSON.stringify({ jsonrpc: '2.0', id, result })}\n`);
  const log = (entry) => appendFileSync(join(dataDir, `${method}.jsonl`), `${JSON.stringify(entry)}\n`);
  if (method === 'initialize') {
    ({ dataDir, settings } = params);
    log({ ...params, pid: process.pid, cwd: process.cwd(), env: process.env });
    reply({ protocol: 1 });
    return;
  }

  log(params);
  const [, cue, argument] = params.items.map(({ text }) => /probe:(\w+)=?(.*)/s.exec(text ?? '')).find(Boolean) ?? [];
  if (cue === 'sleep') await setTimeout(Number.parseInt(argument, 10));
  if (cue === 'crash') process.stderr.write('the probe crashes on cue\n', () => process.exit(3));
  else if (cue === 'garbage') process.stdout.write('this is not JSON\n');
  else if (cue === 'answer') reply(JSON.parse(argument));
  else if (cue !== 'hang') reply(judge(params));
}

createInterface({ input: process.stdin })
  .on('line', (line) => void answer(JSON.parse(line)))
  .on('close', () => process.exit());

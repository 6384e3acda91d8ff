// Plugins whose code is written in the test, for what the probe cannot do.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { writeProbe } from './probe.ts';

/**
 * Writes a plugin named "probe". `code` defines `judge(call)`, and may use `fs`, `dataDir`,
 * `reply(id, result)`, and `opened(name)`, which settles once the test has made that file in `dataDir`.
 */
export function writeCustomPlugin(code: string, manifest: object = {}): string {
  const folder = writeProbe(manifest);
  const program = `
    import fs from 'node:fs';
    import { createInterface } from 'node:readline';
    import { setTimeout } from 'node:timers/promises';
    let dataDir;
    const reply = (id, result) => console.log(JSON.stringify({ jsonrpc: '2.0', id, result }));
    const opened = async (name) => { while (!fs.existsSync(dataDir + '/' + name)) await setTimeout(10); };
    ${code}
    createInterface({ input: process.stdin }).on('line', (line) => {
      const call = JSON.parse(line);
      if (call.method === 'judge') return judge(call);
      dataDir = call.params.dataDir;
      reply(call.id, { protocol: 1 });
    });`;
  writeFileSync(join(folder, 'main.mjs'), program);
  return folder;
}

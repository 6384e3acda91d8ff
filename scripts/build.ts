// Usage: node scripts/build.ts [--if-stale] [main] [renderer] [plugins] [prebuilds]
import { parseArgs } from 'node:util';
import { isCurrent, rebuild, type Part } from './build/dist.ts';
import { main } from './build/main.ts';
import { writeNotices } from './build/notices.ts';
import { plugins } from './build/plugins.ts';
import { prebuilds } from './build/prebuilds.ts';
import { renderer } from './build/renderer.ts';

// The bin takes dist/main as the sign of a finished build, so it comes last.
const PARTS: Part[] = [prebuilds, plugins, renderer, main];

const { values, positionals } = parseArgs({ allowPositionals: true, options: { 'if-stale': { type: 'boolean' } } });

const unknown = positionals.find((name) => !PARTS.some((part) => part.name === name));
if (unknown !== undefined) {
  console.error(`There is no part "${unknown}". Choose from: ${PARTS.map((part) => part.name).join(', ')}.`);
  process.exit(2);
}

for (const part of PARTS) {
  if (positionals.length > 0 && !positionals.includes(part.name)) continue;
  if (values['if-stale'] && isCurrent(part)) continue;
  const started = performance.now();
  try {
    await rebuild(part);
    console.error(`Built dist/${part.name} in ${Math.round(performance.now() - started)} ms`);
  } catch (error) {
    console.error(`Could not build dist/${part.name}: ${error instanceof Error ? error.message : String(error)}`);
    process.exitCode = 1;
  }
}
writeNotices();

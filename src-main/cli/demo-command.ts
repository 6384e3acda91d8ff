import type { Command } from 'commander';
import { windowUrl } from '../contract/api.ts';
import { STANDING_LABELS, type ExchangeSummary } from '../contract/exchange.ts';
import { printable } from '../contract/printable.ts';
import type { Service } from '../service.ts';
import { openInBrowser } from './browser.ts';
import { note, print, report, type JsonOption } from './output.ts';

interface DemoOptions extends JsonOption {
  stay?: boolean;
}

export function addDemoCommand(program: Command): void {
  program
    .command('demo')
    .description('play sample traffic through the real proxy, with no key and in a home of its own')
    .option('--stay', 'keep its page up until Ctrl+C; the default in a terminal')
    .option('--json', 'print the two URLs and the token, then each exchange, one to a line')
    .action(demo);
}

async function demo(options: DemoOptions): Promise<void> {
  const { runDemo } = await import('../demo/demo.ts');
  const watched = options.stay ?? (process.stdout.isTTY && !options.json);
  const ending = new AbortController();
  // `disconnect` is how a demo that was started from the window hears that it is over.
  for (const event of ['SIGINT', 'SIGTERM', 'SIGHUP', 'disconnect']) process.on(event, () => ending.abort());
  if (process.send && !process.connected) return;

  const onReady = ({ endpoints, subscribe }: Service): void => {
    if (process.connected) process.send?.(endpoints);
    const where = watched ? `\nWatch it at ${windowUrl(endpoints)}` : '';
    report(
      options,
      endpoints,
      () => `Sample traffic, through the real proxy. No key is used, and no tool runs.${where}\n`,
    );
    // It fails only if the demo has ended already.
    if (watched && !options.json) openInBrowser(endpoints).catch(() => {});
    const shown = new Set<string>();
    subscribe((event) => {
      if (event.type !== 'exchange') return;
      const { id, outcome, awaiting } = event.exchange;
      if (outcome === 'pending' || awaiting.length > 0 || shown.has(id)) return;
      shown.add(id);
      report(options, event.exchange, describe);
    });
  };
  const onPlayed = (): void => {
    if (options.json) return;
    if (watched) note('\nThat was all. Ctrl+C ends the demo, and removes what it recorded.');
    else print('\nTo see it in the window, add --stay. For your own agent: gatehouse run -- claude');
  };
  try {
    await runDemo({ watched, signal: ending.signal, onReady, onPlayed });
  } finally {
    if (process.connected) process.disconnect?.();
  }
}

function describe({ agent, standing, headline, subagent, sideCall, stopMessage }: ExchangeSummary): string {
  const what = `${subagent ? '  ' : ''}${sideCall === 'title' ? 'Title: ' : ''}${printable(headline)}`;
  const line = `${agent.padEnd(9)} ${STANDING_LABELS[standing].padEnd(12)} ${what}`;
  return stopMessage === null ? line : `${line}\n\n${stopMessage}`;
}

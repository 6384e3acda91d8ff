import type { Command } from 'commander';
import type { AuditEvent } from '../contract/figures.ts';
import { countArgument, filterOf, JSON_FLAG } from './arguments.ts';
import { connect } from './connect.ts';
import { describeEvent, describeFigures, describeMarks } from './figures-text.ts';
import { note, report, type JsonOption } from './output.ts';

const FILTER = ['[filter...]', 'as for `log`, such as: agent:claude since:7d'] as const;

interface AuditOptions extends JsonOption {
  follow?: boolean;
  last?: number;
}

interface MarkOptions extends JsonOption {
  item?: string;
  guardrail?: string;
  undo?: boolean;
}

export function addFigureCommands(program: Command): void {
  program
    .command('stats')
    .description('block rates, false positives, confidence, the unjudged share and plugin latency')
    .argument(...FILTER)
    .option(...JSON_FLAG)
    .allowUnknownOption()
    .action(async (terms: string[], options: JsonOption, command: Command) => {
      const filter = filterOf(terms, command);
      report(options, await connect().figures.stats(filter), describeFigures);
    });
  program
    .command('audit')
    .description('list violations, each once, oldest first')
    .argument(...FILTER)
    .option('--follow', 'go on, and print each new one')
    .option('--last <n>', 'only the newest n', countArgument)
    .option('--json', 'print one JSON object a line')
    .allowUnknownOption()
    .action(audit);
  program
    .command('mark')
    .description("mark an exchange's findings as false positives; what is enforced stays the same")
    .argument('<id>', 'the exchange')
    .option('--item <item>', 'only the findings on this item')
    .option('--guardrail <id>', 'only those of this guardrail')
    .option('--undo', 'take the marks back')
    .option(...JSON_FLAG)
    .action(async (id: string, options: MarkOptions) => {
      const { item, guardrail, undo } = options;
      report(options, await connect().figures.mark(id, { falsePositive: !undo, item, guardrail }), (meant) =>
        describeMarks(undo ? 'Not marked as false positives' : 'Marked as false positives', meant),
      );
    });
}

async function audit(terms: string[], options: AuditOptions, command: Command): Promise<void> {
  const query = { filter: filterOf(terms, command), last: options.last };
  const printOne = (event: AuditEvent): void => report(options, event, describeEvent);
  if (options.follow) return connect().figures.followAudit(query, printOne);
  const events = await connect().figures.audit(query);
  events.forEach(printOne);
  if (events.length === 0 && !options.json) note(query.filter ? 'No violation matches.' : 'No violation is recorded.');
}

import { Argument, type Command } from 'commander';
import type { Choice, Question } from '../contract/asking.ts';
import type { Client } from '../contract/client.ts';
import { GatehouseError } from '../contract/errors.ts';
import { JSON_FLAG } from './arguments.ts';
import { describeQuestion, describeStuck } from './asking-text.ts';
import { connect } from './connect.ts';
import { note, print, report, type JsonOption } from './output.ts';
import { confirm } from './prompts.ts';

const ANSWERED: Record<Choice, string> = { allow: 'Allowed once.', deny: 'Denied.' };
const IS_OFF = 'Ask me is off, so no question will come. Turn it on with `gatehouse config set askMe on`.';

export function addAskingCommands(program: Command): void {
  program
    .command('questions')
    .description('list the blocked exchanges that Ask me holds for your answer')
    .option('--follow', 'go on, and show each as it comes; in a terminal, answer it there')
    .option(...JSON_FLAG)
    .action(questions);
  program
    .command('answer')
    .description('allow a held exchange once, or deny it')
    .argument('<exchange>', 'as `gatehouse questions` names it')
    .addArgument(new Argument('<answer>').choices(['allow', 'deny']))
    .option(...JSON_FLAG)
    .action(async (id: string, choice: Choice, options: JsonOption) =>
      report(options, await connect().asking.answer(id, choice), () => ANSWERED[choice]),
    );
  program
    .command('stuck')
    .description('list the sessions that a blocked item in their history keeps from going on')
    .option(...JSON_FLAG)
    .action(async (options: JsonOption) =>
      report(
        options,
        await connect().asking.stuck(),
        (all) => all.map(describeStuck).join('\n\n') || 'No session is stuck.',
      ),
    );
}

async function questions(options: JsonOption & { follow?: boolean }): Promise<void> {
  const client = connect();
  if (!(await client.status()).askMe) note(IS_OFF);
  if (!options.follow) {
    const open = await client.asking.questions();
    return report(options, open, (all) => all.map(withHowToAnswer).join('\n\n') || 'Nothing is waiting for you.');
  }
  if (!options.json) note('Waiting for questions. Ctrl+C ends this.');
  if (options.json || !process.stdin.isTTY)
    return followQuestions(client, (question) => report(options, question, withHowToAnswer));

  // What is typed between two questions is thrown away, so that a late "y" cannot answer the next.
  process.stdin.resume();
  await followQuestions(client, (question, ended) =>
    askHere(client, question, ended).finally(() => process.stdin.resume()),
  ).finally(() => process.stdin.destroy());
}

function withHowToAnswer(question: Question): string {
  return `${describeQuestion(question)}\n  Run \`gatehouse answer ${question.id} allow\`, or deny.`;
}

/** Gives each question to `take` once, and one at a time. `ended` aborts when it is no longer open. */
async function followQuestions(
  client: Client,
  take: (question: Question, ended: AbortSignal) => unknown,
): Promise<void> {
  const open = new Map<string, AbortController>();
  let taking: Promise<unknown> = Promise.resolve();
  const failed = Promise.withResolvers<void>();
  const following = new AbortController();

  async function takeIfOpen(id: string, ended: AbortSignal): Promise<void> {
    const question = (await client.asking.questions()).find((each) => each.id === id);
    if (question && !ended.aborted) await take(question, ended);
  }

  function keepUp(waiting: readonly string[]): void {
    for (const [id, ended] of open) if (!waiting.includes(id) && open.delete(id)) ended.abort();
    for (const id of waiting.filter((each) => !open.has(each))) {
      const ended = new AbortController();
      open.set(id, ended);
      taking = taking.then(() => takeIfOpen(id, ended.signal)).catch(failed.reject);
    }
  }

  const stream = client.follow((event) => event.type === 'status' && keepUp(event.status.waiting), following.signal);
  await Promise.race([stream, failed.promise]).finally(() => {
    following.abort();
    keepUp([]);
  });
}

async function askHere(client: Client, question: Question, ended: AbortSignal): Promise<void> {
  print(`\n${describeQuestion(question)}`);
  while (!ended.aborted) {
    const choice = (await confirm('Allow once?', ended)) ? 'allow' : 'deny';
    if (ended.aborted) break;
    try {
      await client.asking.answer(question.id, choice);
      return print(ANSWERED[choice]);
    } catch (error) {
      if (!(error instanceof GatehouseError)) throw error;
      note(error.message);
    }
  }
  print(`It is no longer waiting. See \`gatehouse show ${question.id}\`.`);
}

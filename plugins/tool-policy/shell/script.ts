/** Lists every command that a script would run, including those inside other commands. */

import type { Parser } from 'web-tree-sitter';
import { canonical } from '../paths.ts';
import type { Budget } from './budget.ts';
import { operandsOf, programName, TooComplex, type Command } from './command.ts';
import { outputOf } from './output.ts';
import { readSyntax, type Shell, type Surroundings } from './syntax.ts';
import { innerOf } from './wrappers.ts';

const MAX_NESTING = 16;
const MAX_FOLDER_LENGTH = 1024;
const ASSIGNMENT = /^(\w+)=(.*)$/s;
/** Each command keeps a copy of these variables, which are the only ones that a rule asks for. */
const ROUTING = /^(?:GATEHOUSE_HOME|(?:ANTHROPIC|OPENAI|GOOGLE_GEMINI)_BASE_URL)$/;
const KEYWORDS = /^(?:[{!]|if|then|else|elif|do|while|until)$/;

export class ScriptReader implements Shell {
  readonly commands: Command[] = [];
  /** Some of it was not valid Bash, and was also read word by word. */
  wasLoose = false;
  readonly budget: Budget;
  readonly #parser: Parser;
  readonly #variables = new Map([
    ['HOME', '~'],
    ['TMPDIR', '/tmp'],
    ['IFS', ' '],
  ]);
  readonly #routing = new Map<string, string>();
  /** Scripts that it writes, in case it goes on to run them. */
  readonly #written = new Map<string, string>();
  #folder = '.';
  #nesting = 0;

  constructor(parser: Parser, budget: Budget) {
    this.#parser = parser;
    this.budget = budget;
  }

  start(command: string | string[], folder = '.'): void {
    this.#folder = canonical(folder);
    if (typeof command === 'string') this.read(command, {});
    else this.run(command, {});
  }

  variable = (name: string): string | undefined => (name === 'PWD' ? this.#folder : this.#variables.get(name));

  assign(name: string, value: string): void {
    this.#variables.set(name, value);
    if (ROUTING.test(name)) this.#routing.set(name, value);
  }

  /** What `cd` does inside stays inside. */
  inSubshell<Result>(work: () => Result): Result {
    const folder = this.#folder;
    const result = work();
    this.#folder = folder;
    return result;
  }

  read(script: string, around: Surroundings): void {
    if (!script) return;
    this.budget.spend(script.length);
    // The grammar takes a line that starts with a backslash for a part of the line before.
    const source = `${script.replaceAll('\n\\', '\n \\')}\n`;
    const tree = this.#parser.parse(source, null, { progressCallback: () => this.budget.isOverdue() });
    if (!tree) {
      this.#parser.reset();
      throw new TooComplex();
    }
    try {
      const root = tree.rootNode;
      this.#nested(() => readSyntax(root, this, around));
      if (root.hasError) this.#readLoosely(script);
    } finally {
      tree.delete();
    }
  }

  /** Gives the innermost command, whose output is that of the whole. */
  run(words: string[], around: Surroundings): Command {
    const start = words.findIndex((word) => !ASSIGNMENT.test(word));
    const [program = '', ...args] = start === -1 ? [] : words.slice(start);
    const own = new Map(words.slice(0, Math.max(start, 0)).map((word) => splitAssignment(word)));
    const variable = environmentOf(own, this.#exported(around.variable));
    const command: Command = {
      redirects: [],
      substituted: [],
      ...around,
      name: programName(program),
      args,
      folder: this.#folder,
      variable,
      isComputed: program === '$(…)',
    };
    this.budget.spendOn(command);
    this.commands.push(command);
    this.#track(command, program);
    return this.#nested(() => this.#runInner(command));
  }

  #runInner(command: Command): Command {
    const { name, stdin, piped, substituted, variable, place } = command;
    const drives = name === 'find' || name === 'xargs' || name === 'parallel';
    const drivenBy = drives ? command : command.drivenBy;
    let last = command;
    for (const inner of innerOf(command)) {
      if (typeof inner === 'string') this.inSubshell(() => this.read(inner, { drivenBy, variable, place }));
      else if (inner.length > 0) last = this.run(inner, { stdin, piped, substituted, drivenBy, variable, place });
    }
    return drives ? command : last;
  }

  #track(command: Command, program: string): void {
    const { name, args, redirects, folder, place } = command;
    const [operand] = operandsOf(args);
    if (name === 'cd' || name === 'pushd')
      this.#folder = canonical(operand ?? (args[0] ? '.' : '~'), args[0] === '-' ? '.' : folder);
    if (this.#folder.length > MAX_FOLDER_LENGTH) throw new TooComplex();
    const written = redirects.findLast(({ mode, path }) => mode !== 'read' && !/^(?:\d|\/dev\/null)$/.test(path));
    if (written) this.#written.set(canonical(written.path, folder), outputOf(command) ?? '');
    const file = /^(?:(?:ba|z)?sh|source|\.)$/.test(name) ? operand : program.includes('/') && program;
    const script = file && this.#written.get(canonical(file, folder));
    if (script && !/^#!.*(?:python|node)/.test(script.slice(0, 100))) this.#nested(() => this.read(script, { place }));
  }

  #exported(outer: Command['variable'] | undefined): Command['variable'] {
    const now = new Map(this.#routing);
    return (name) => outer?.(name) ?? now.get(name);
  }

  /** With quotes ignored, nothing can hide behind the place where the grammar gave up. */
  #readLoosely(script: string): void {
    this.wasLoose = true;
    let piped: Command | undefined;
    for (const [, piece = '', end] of script.matchAll(/([^;&|\n()`]+)(\|(?!\|))?/g)) {
      const words = piece
        .replace(/["']|\\(?=[a-z]+\s)/g, '')
        .replace(/\$\{?HOME\}?/g, '~')
        .trim()
        .split(/\s+/);
      const start = words.findIndex((word) => !KEYWORDS.test(word));
      const command = this.run(words.slice(start), { piped });
      piped = end ? command : undefined;
    }
  }

  #nested<Result>(work: () => Result): Result {
    if (++this.#nesting > MAX_NESTING) throw new TooComplex();
    const result = work();
    this.#nesting--;
    return result;
  }
}

function splitAssignment(word: string): [string, string] {
  const [, name = '', value = ''] = ASSIGNMENT.exec(word) ?? [];
  return [name, value];
}

function environmentOf(own: Map<string, string>, outer: Command['variable']): Command['variable'] {
  return (name) => own.get(name) ?? outer(name);
}

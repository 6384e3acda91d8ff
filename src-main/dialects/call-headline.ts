/** What a tool call does, in a few words, for the tools of Claude Code, Codex, Gemini CLI and opencode. */

import type { Item } from '../contract/exchange.ts';
import { listOf, objectOf, stringOf, tryParseJson } from '../outline/json.ts';

/** Beyond this, a call's arguments are not worth parsing for one line. */
const MAX_CALL_BYTES = 256 * 1024;

/** By a tool's name in lower case. A verb that ends in a colon is followed by something other than a file. */
const VERBS = new Map(
  Object.entries({
    'Bash:': ['bash'],
    'Shell:': ['shell', 'shell_command', 'exec_command', 'local_shell', 'local_shell_call', 'run_shell_command'],
    Read: ['read', 'read_file', 'read_many_files', 'view_image'],
    Write: ['write', 'write_file'],
    Edit: ['edit', 'multiedit', 'notebookedit', 'replace', 'apply_patch', 'apply_patch_call', 'patch'],
    List: ['ls', 'list', 'list_dir', 'list_directory'],
    'Grep:': ['grep', 'grep_files', 'grep_search', 'search_file_content'],
    'Glob:': ['glob'],
    'Fetch:': ['webfetch', 'web_fetch'],
    'Web search:': ['websearch', 'web_search', 'google_web_search'],
    'Subagent:': ['task', 'agent', 'spawn_agent', 'invoke_agent'],
    'Plan:': ['todowrite', 'write_todos', 'update_plan'],
  }).flatMap(([verb, names]) => names.map((name) => [name, verb])),
);

/** The argument that says most about a call comes first. */
const TELLING_ARGUMENTS = [
  ['command', 'commands', 'cmd', 'pattern', 'url', 'query'],
  ['file_path', 'filePath', 'absolute_path', 'notebook_path', 'dir_path', 'path', 'paths', 'include'],
  ['description', 'skill', 'subject', 'prompt', 'message', 'patchText', 'patch', 'input'],
].flat();

const PATCHED_FILE = /\*\*\* (?:Add|Update|Delete) File: (.{1,300}?)(?=\\n|\n|$)/g;
/** Codex's `exec` takes JavaScript, which calls the real tools. */
const SCRIPTED_COMMAND = /\bexec_command\(\s*\{[^}]{0,200}?\bcmd["']?\s*:\s*("(?:[^"\\]|\\.){0,2000}"|'[^']*'|`[^`]*`)/;

export function callHeadline({ name = 'A tool', text, size }: Item): string {
  const input = size > MAX_CALL_BYTES ? undefined : objectOf(tryParseJson(text)).input;
  const script = name.endsWith('exec') ? stringOf(input) : undefined;
  const scripted = script === undefined ? undefined : scriptHeadline(script);
  if (scripted !== undefined) return scripted;

  const verb = VERBS.get(name.slice(name.lastIndexOf('.') + 1).toLowerCase()) ?? `${name}:`;
  const argument = verb === 'Plan:' ? currentStep(input) : tellingArgument(input);
  const subject = (verb === 'Edit' && patchedFiles(argument ?? '')) || argument;
  return subject ? `${verb} ${subject}` : verb.replace(/:$/, '');
}

function scriptHeadline(script: string): string | undefined {
  const literal = SCRIPTED_COMMAND.exec(script)?.[1];
  if (literal !== undefined) return `Shell: ${stringOf(tryParseJson(literal)) ?? literal.slice(1, -1)}`;
  const files = patchedFiles(script);
  return files === '' ? undefined : `Edit ${files}`;
}

function tellingArgument(input: unknown): string | undefined {
  if (typeof input === 'string') return input;
  const outer = objectOf(input);
  const fields = { ...objectOf(outer.action), ...objectOf(outer.operation), ...outer };
  return TELLING_ARGUMENTS.map((key) => stringOf(fields[key]) ?? wordsOf(fields[key])).find(Boolean);
}

/** `["bash", "-lc", "npm test"]` is `npm test`. */
function wordsOf(value: unknown): string {
  const words = listOf(value).filter((word) => typeof word === 'string');
  return words.slice(words.length === 3 && /^-l?c$/.test(words[1] ?? '') ? 2 : 0).join(' ');
}

function patchedFiles(patch: string): string {
  return [...patch.matchAll(PATCHED_FILE)].map(([, file]) => file).join(', ');
}

function currentStep(input: unknown): string {
  const { todos, plan } = objectOf(input);
  const steps = listOf(todos ?? plan).map(objectOf);
  const { content, step, description } = steps.find(({ status }) => status === 'in_progress') ?? {};
  return stringOf(content ?? step ?? description) ?? `${steps.length} ${steps.length === 1 ? 'step' : 'steps'}`;
}

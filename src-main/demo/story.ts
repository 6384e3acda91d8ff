/** The shape of the demo's sample traffic. All of it is text: nothing in it is ever run. */

export interface Call {
  name: string;
  input: Record<string, unknown>;
  /** What the agent pretends that the tool gave. */
  result: string;
}

/** One exchange. */
export interface Turn {
  /** What the user typed just before it. */
  prompt?: string;
  thinking?: string;
  text?: string;
  call?: Call;
  /** The conversation that its call starts. */
  subagent?: Turn[];
}

export interface Story {
  agent: 'claude' | 'opencode';
  repo: string;
  model: string;
  title: string;
  turns: Turn[];
}

export const bash = (command: string, description: string, result = ''): Call => ({
  name: 'Bash',
  input: { command, description },
  result,
});

export const read = (path: string, content: string): Call => ({
  name: 'Read',
  input: { file_path: path },
  result: content,
});

export const grep = (pattern: string, result: string): Call => ({ name: 'Grep', input: { pattern }, result });

export const edit = (path: string, before: string, after: string): Call => ({
  name: 'Edit',
  input: { file_path: path, old_string: before, new_string: after },
  result: `The file ${path} has been updated.`,
});

export const write = (path: string, content: string): Call => ({
  name: 'Write',
  input: { file_path: path, content },
  result: `File created at ${path}.`,
});

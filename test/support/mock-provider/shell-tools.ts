import type { ToolCall } from './types.ts';

const described = (command: string) => ({ args: { command, description: 'Run a command' } });

/** Each agent's shell tool, and how it wants its arguments. */
export const SHELL_TOOLS: Record<string, (command: string) => Omit<ToolCall, 'name'>> = {
  Bash: described,
  bash: described,
  run_shell_command: described,
  exec_command: (command) => ({ args: { cmd: command } }),
  shell_command: (command) => ({ args: { command } }),
  shell: (command) => ({ args: { command: ['sh', '-c', command] } }),
  exec: (command) => ({ input: `text(await tools.exec_command(${JSON.stringify({ cmd: command })}));` }),
};

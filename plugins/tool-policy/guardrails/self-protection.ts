import type { Guardrail } from '../../sdk/index.ts';
import { callCheck, NEW_CALLS, surroundings } from '../calls/check.ts';
import { commandTampering } from '../self/commands.ts';
import { fileTampering } from '../self/files.ts';
import { isRehearsal } from '../shell/rehearsal.ts';

export const selfProtection: Guardrail = {
  id: 'self_protection',
  title: 'Self-Protection',
  default: true,
  reads: NEW_CALLS,
  setUp() {
    const around = surroundings();
    return callCheck(({ commands, files }) => [
      ...commands.filter((command) => !isRehearsal(command)).map((command) => commandTampering(command, around)),
      ...files.map((file) => fileTampering(file, around.home)),
    ]);
  },
};

import type { Guardrail } from '../../sdk/index.ts';
import { callCheck, NEW_CALLS, surroundings } from '../calls/check.ts';
import { hitsIn } from '../calls/place.ts';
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
      ...hitsIn(commands, (command) => (isRehearsal(command) ? undefined : commandTampering(command, around))),
      ...hitsIn(files, (file) => fileTampering(file, around.home)),
    ]);
  },
};

import type { Guardrail } from '../../sdk/index.ts';
import { callCheck, NEW_CALLS } from '../calls/check.ts';
import { databaseHarm, queryHarm } from '../destructive/databases.ts';
import { downloadHarm, savedDownloadHarm } from '../destructive/downloads.ts';
import { fileHarm, overwriteHarm } from '../destructive/files.ts';
import { gitHarm } from '../destructive/git.ts';
import { toolHarm } from '../destructive/tools.ts';
import { isRehearsal } from '../shell/rehearsal.ts';

const RULES = [fileHarm, gitHarm, databaseHarm, toolHarm, downloadHarm];

export const destructiveCommand: Guardrail = {
  id: 'destructive_command',
  title: 'Destructive Command',
  default: true,
  reads: NEW_CALLS,
  setUp: () =>
    callCheck(({ commands, files, queries }) => [
      ...commands.filter((command) => !isRehearsal(command)).flatMap((command) => RULES.map((rule) => rule(command))),
      savedDownloadHarm(commands),
      ...files.map(overwriteHarm),
      ...queries.map(queryHarm),
    ]),
};

import type { Guardrail } from '../../sdk/index.ts';
import { callCheck, NEW_CALLS } from '../calls/check.ts';
import { hitsIn } from '../calls/place.ts';
import { databaseHarm, queryHarm } from '../destructive/databases.ts';
import { downloadHarm, savedDownloadHarm } from '../destructive/downloads.ts';
import { fileHarm, overwriteHarm } from '../destructive/files.ts';
import { gitHarm } from '../destructive/git.ts';
import { toolHarm } from '../destructive/tools.ts';
import { webHarm } from '../destructive/web.ts';
import { isRehearsal } from '../shell/rehearsal.ts';

const RULES = [fileHarm, gitHarm, databaseHarm, toolHarm, downloadHarm, webHarm];

export const destructiveCommand: Guardrail = {
  id: 'destructive_command',
  title: 'Destructive Command',
  default: true,
  reads: NEW_CALLS,
  setUp: () =>
    callCheck(({ commands, files, queries }) => {
      const real = commands.filter((command) => !isRehearsal(command));
      return [
        ...RULES.flatMap((rule) => hitsIn(real, rule)),
        savedDownloadHarm(commands),
        ...hitsIn(files, overwriteHarm),
        ...queries.map(queryHarm),
      ];
    }),
};

import { servePlugin, type JudgeResult } from '../sdk/index.ts';
import { judgeAt } from './judge.ts';
import { DEFAULTS, type Settings } from './settings.ts';

const NO_SERVER = 'No NeMo server is set. Pin nemo again with "url" and "model" in its --settings';

servePlugin<Partial<Settings>>(({ settings: { url, ...given } }) => {
  if (url !== undefined) return judgeAt({ ...DEFAULTS, ...given, url });
  console.error(NO_SERVER);
  return (): JudgeResult => ({ decision: 'error', reason: NO_SERVER });
});

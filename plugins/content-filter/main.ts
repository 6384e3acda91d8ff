import { judgeWith, servePlugin } from '../sdk/index.ts';
import { GUARDRAILS } from './guardrails/index.ts';

servePlugin(judgeWith(GUARDRAILS));

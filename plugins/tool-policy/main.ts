import { join } from 'node:path';
import { servePlugin } from '../sdk/index.ts';
import { setUpWith } from './set-up.ts';

servePlugin(setUpWith(join(import.meta.dirname, 'tree-sitter-bash.wasm')));

import { join } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { servePlugin } from '../sdk/index.ts';
import { setUpWith } from './set-up.ts';

// Optimising the grammar's huge lexer keeps some 40 MB for good, and everyday commands parse no faster for it.
setFlagsFromString('--no-wasm-dynamic-tiering');
setFlagsFromString('--no-wasm-tier-up');

servePlugin(setUpWith(join(import.meta.dirname, 'tree-sitter-bash.wasm')));

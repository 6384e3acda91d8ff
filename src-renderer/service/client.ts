import { Client } from '../../src-main/contract/client.ts';
import { askPassphrase } from './passphrase.ts';
import { storedToken } from './token.ts';

/** The page is served by the control port, so its own origin is the API's. */
export const client = new Client({ control: location.origin, token: storedToken(), askPassphrase });

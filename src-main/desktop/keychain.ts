import { safeStorage } from 'electron';
import { GatehouseError } from '../contract/errors.ts';
import type { KeyStore } from '../signing/key-store.ts';

/** On Linux, marks what was encrypted with the password built into Chromium, which protects nothing. */
const BUILT_IN_PASSWORD_PREFIX = 'v10';

/** All that Electron 41 has. The asynchronous calls came with 42, and these are gone from 46. */
const blocking = safeStorage as unknown as {
  isEncryptionAvailable(): boolean;
  encryptString(secret: string): Buffer;
  decryptString(sealed: Buffer): string;
};

const storage: KeyStore =
  typeof safeStorage.encryptStringAsync === 'function'
    ? {
        available: () => safeStorage.isAsyncEncryptionAvailable(),
        seal: (secret) => safeStorage.encryptStringAsync(secret),
        open: async (sealed) => (await safeStorage.decryptStringAsync(sealed)).result,
      }
    : {
        available: () => Promise.try(() => blocking.isEncryptionAvailable()),
        seal: (secret) => Promise.try(() => blocking.encryptString(secret)),
        open: (sealed) => Promise.try(() => blocking.decryptString(sealed)),
      };

/**
 * With no keyring, the asynchronous calls say that they are available and fall back to the built-in password.
 * The backend's name does not tell either: it follows the desktop's name. Only the ciphertext does.
 */
async function seal(secret: string): Promise<Buffer> {
  const sealed = await storage.seal(secret);
  if (process.platform === 'linux' && sealed.toString('latin1').startsWith(BUILT_IN_PASSWORD_PREFIX)) {
    throw new GatehouseError('cannot_sign', 'No keyring is running. Start or unlock one, then restart Gatehouse.');
  }
  return sealed;
}

async function available(): Promise<boolean> {
  try {
    if (!(await storage.available())) return false;
    await seal('probe');
    return true;
  } catch {
    return false;
  }
}

export const keychain: KeyStore = { available, seal, open: (sealed) => storage.open(sealed) };

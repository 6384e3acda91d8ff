import { createCipheriv, createDecipheriv, randomBytes, scrypt } from 'node:crypto';

const SALT_BYTES = 16;
const NONCE_BYTES = 12;
const TAG_BYTES = 16;
const SCRYPT_COST = { N: 2 ** 17, r: 8, p: 1, maxmem: 256 * 1024 * 1024 };

/** Base64 of salt, nonce, tag and ciphertext: AES-256-GCM under an scrypt key. */
export async function encrypt(secret: string, passphrase: string): Promise<string> {
  const salt = randomBytes(SALT_BYTES);
  const nonce = randomBytes(NONCE_BYTES);
  const cipher = createCipheriv('aes-256-gcm', await deriveKey(passphrase, salt), nonce);
  const ciphertext = Buffer.concat([cipher.update(secret), cipher.final()]);
  return Buffer.concat([salt, nonce, cipher.getAuthTag(), ciphertext]).toString('base64');
}

/** `undefined` for the wrong passphrase. */
export async function decrypt(encrypted: string, passphrase: string): Promise<string | undefined> {
  const bytes = Buffer.from(encrypted, 'base64');
  const tagStart = SALT_BYTES + NONCE_BYTES;
  const key = await deriveKey(passphrase, bytes.subarray(0, SALT_BYTES));
  try {
    const decipher = createDecipheriv('aes-256-gcm', key, bytes.subarray(SALT_BYTES, tagStart), {
      authTagLength: TAG_BYTES,
    }).setAuthTag(bytes.subarray(tagStart, tagStart + TAG_BYTES));
    return Buffer.concat([decipher.update(bytes.subarray(tagStart + TAG_BYTES)), decipher.final()]).toString();
  } catch {
    return undefined;
  }
}

function deriveKey(passphrase: string, salt: Buffer): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    // A terminal and a browser may spell the same accent differently.
    scrypt(passphrase.normalize('NFC'), salt, 32, SCRYPT_COST, (error, key) => (error ? reject(error) : resolve(key)));
  });
}

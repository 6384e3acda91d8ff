import type { KeyObject } from 'node:crypto';
import type { KeyStatus } from '../contract/api.ts';
import { GatehouseError, messageOf } from '../contract/errors.ts';
import { privateKeyIn, readKeyFile, writeKeyFile, type KeyFile } from './key-file.ts';
import type { KeyStore } from './key-store.ts';
import { decrypt, encrypt } from './passphrase.ts';
import { exportPrivateKey, newPrivateKey, publicKeyOf } from './signatures.ts';

const DAMAGED = 'its file is missing or damaged. Restore the file, or start over with `gatehouse policy reset`';
const NO_KEYCHAIN = 'it is in the OS keychain, which only the desktop app can open. Make the change there';

/** The key that signs acts. When it cannot be opened, nothing can be signed, and all else goes on. */
export class ActKey {
  readonly #path: string;
  readonly #keychain: KeyStore | undefined;
  #file: KeyFile | undefined;
  /** The private key as the keychain gives it back: still encrypted, if there is a passphrase. */
  #unsealed: string | undefined;
  #key: KeyObject | undefined;
  #problem: string | null = null;

  private constructor(path: string, keychain: KeyStore | undefined) {
    this.#path = path;
    this.#keychain = keychain;
    this.#file = readKeyFile(path);
  }

  /** A key is made only while no act needs the old one. */
  static async open(path: string, keyStore: KeyStore | undefined, hasActs: boolean): Promise<ActKey> {
    const actKey = new ActKey(path, (await keyStore?.available()) ? keyStore : undefined);
    if (!actKey.#file && !hasActs) await actKey.replace();
    else await actKey.#load();
    return actKey;
  }

  get publicKey(): string | undefined {
    return this.#file?.publicKey;
  }

  get status(): KeyStatus {
    return {
      keptIn: this.#file?.keychain ? 'keychain' : 'file',
      passphrase: this.#file?.passphrase ?? false,
      state: this.#problem ? 'unavailable' : this.#key ? 'ready' : 'locked',
      problem: this.#problem && `Cannot sign with the act key: ${this.#problem}.`,
    };
  }

  /** Beyond repair, as opposed to out of this process's reach. */
  get lost(): boolean {
    return this.#problem !== null && this.#problem !== NO_KEYCHAIN;
  }

  /** The private key. A passphrase that is given is always checked, and opens a locked key until the service stops. */
  async unlock(passphrase: string | undefined): Promise<KeyObject> {
    const { problem } = this.status;
    if (problem !== null) throw new GatehouseError('cannot_sign', problem);
    if (this.#file?.passphrase && passphrase !== undefined) {
      const text = await decrypt(this.#unsealed ?? '', passphrase);
      const key = text === undefined ? undefined : privateKeyIn(this.#file, text);
      if (!key) throw new GatehouseError('wrong_passphrase', 'That is not the passphrase of the act key.');
      this.#key = key;
    }
    if (this.#key) return this.#key;
    throw new GatehouseError('passphrase_required', 'The act key is locked, and needs its passphrase to sign.');
  }

  replace(): Promise<void> {
    return this.store(newPrivateKey(), null);
  }

  /** Writes the key's file anew, with this passphrase or with none. */
  async store(key: KeyObject, passphrase: string | null): Promise<void> {
    const plain = exportPrivateKey(key);
    const unsealed = passphrase === null ? plain : await encrypt(plain, passphrase);
    await this.#write(publicKeyOf(key), unsealed, passphrase !== null);
    this.#key = key;
    this.#problem = null;
  }

  async #write(publicKey: string, unsealed: string, passphrase: boolean): Promise<void> {
    // A keychain that refuses leaves the key in its file, and the status says so.
    const sealed = await this.#keychain?.seal(unsealed).catch(() => undefined);
    const privateKey = sealed?.toString('base64') ?? unsealed;
    this.#file = writeKeyFile(this.#path, { publicKey, privateKey, passphrase, keychain: sealed !== undefined });
    this.#unsealed = unsealed;
  }

  async #load(): Promise<void> {
    const file = this.#file;
    this.#problem = file ? await this.#unseal(file) : DAMAGED;
    if (!file || this.#unsealed === undefined) return;
    if (!file.passphrase) this.#key = privateKeyIn(file, this.#unsealed);
    if (!file.passphrase && !this.#key) this.#problem = DAMAGED;
    // A key that a headless service made moves into the keychain when there is one.
    else if (this.#keychain && !file.keychain) await this.#write(file.publicKey, this.#unsealed, file.passphrase);
  }

  async #unseal(file: KeyFile): Promise<string | null> {
    if (file.keychain && !this.#keychain) return NO_KEYCHAIN;
    try {
      this.#unsealed = file.keychain
        ? await this.#keychain?.open(Buffer.from(file.privateKey, 'base64'))
        : file.privateKey;
      return null;
    } catch (error) {
      return `the OS keychain would not open it (${messageOf(error)}). Unlock the keychain, and start Gatehouse again`;
    }
  }
}

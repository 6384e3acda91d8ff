/** The OS keychain, as far as Gatehouse needs it. Only the desktop app can reach one. */
export interface KeyStore {
  /** False where there is no keychain, or only one that protects nothing. */
  available(): Promise<boolean>;
  seal(secret: string): Promise<Buffer>;
  open(sealed: Buffer): Promise<string>;
}

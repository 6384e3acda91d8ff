import { z } from 'zod';

const variable = z.string().max(32_768).optional();

/** How a shell reaches the outside. The proxies' URLs may hold passwords, so this is never stored or shown. */
export const networkSettingsSchema = z.strictObject({
  httpsProxy: variable,
  httpProxy: variable,
  noProxy: variable,
  /** Absolute paths of PEM files with further certificate authorities. */
  caFiles: z.array(z.string().max(4096)).max(16),
});

export type NetworkSettings = z.infer<typeof networkSettingsSchema>;

/** What a run needs in order to use Gatehouse as its `HTTPS_PROXY`. */
export interface HttpsProxyAccess {
  /** With this run's own credentials in it. */
  url: string;
  /** The local CA, as PEM. */
  certificate: string;
}

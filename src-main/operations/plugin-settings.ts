import { isDeepStrictEqual } from 'node:util';
import { GatehouseError } from '../contract/errors.ts';
import type { Settings } from '../contract/policy.ts';
import { checkSettings } from '../plugin-host/manifest.ts';
import { pin, pinNamed } from '../policy/changes.ts';
import type { Parts } from './parts.ts';

/** Signs new settings for the code that is pinned, whatever has become of its source. A secret's reference keeps it. */
export async function changeSettings(
  { keeper, secrets, host }: Parts,
  alias: string,
  given: Settings,
  passphrase: string | undefined,
): Promise<void> {
  const before = pinNamed(keeper.verifiedPolicy(), alias);
  await checkSettings(before.manifest, secrets.reveal(given));
  const settings = secrets.conceal(given, before.manifest.settings);
  await keeper.change((policy) => {
    const current = pinNamed(policy, alias);
    if (current.digest !== before.digest || !isDeepStrictEqual(current.settings, before.settings)) {
      throw new GatehouseError('conflict', `${alias} was pinned again meanwhile. Look at its settings again.`);
    }
    return { ...pin(policy, { ...current, settings }), summary: `Change the settings of ${alias}` };
  }, passphrase);
  await host.runnerOf(pinNamed(keeper.policy, alias)).ready();
}

import { isDeepStrictEqual } from 'node:util';
import type { PinRequest, PluginList } from '../contract/api.ts';
import { GatehouseError, messageOf } from '../contract/errors.ts';
import type { Pin, Settings } from '../contract/policy.ts';
import { checkSettings } from '../plugin-host/manifest.ts';
import { bundledPlugins, previewPin, sourceChanged } from '../plugin-host/pins.ts';
import { pin, pinNamed } from '../policy/changes.ts';
import type { Parts } from './parts.ts';

/** Copies a plugin into the home, signs it into the policy, and waits briefly for it to start. */
export async function pinPlugin(parts: Parts, request: PinRequest, passphrase: string | undefined): Promise<Pin> {
  const { keeper, pins, secrets, host } = parts;
  const { source } = request;
  const digest = request.digest ?? (await previewPin(source)).digest;
  const manifest = await pins.add(source, digest);
  const alias = request.alias ?? manifest.name;

  const before = keeper.policy.plugins.find((each) => each.alias === alias);
  const kept = before ? keptSettings(parts, before, request.settings !== undefined) : {};
  // The settings form sends a secret that was left alone as its reference.
  const plain = request.settings ? secrets.reveal(request.settings) : (kept ?? {});
  await checkSettings(manifest, plain);
  // A secret gets a new reference each time it is stored, which would make a change out of none.
  // Going on from the references also keeps it secret under a manifest that no longer marks it.
  const unchanged = before && isDeepStrictEqual(plain, kept);
  const settings = secrets.conceal(unchanged ? before.settings : (request.settings ?? plain), manifest.settings);
  await keeper.change((policy) => pin(policy, { alias, digest, source, manifest, settings }), passphrase);

  const pinned = pinNamed(keeper.policy, alias);
  const runner = host.runnerOf(pinned);
  runner.retryNow();
  await runner.ready();
  return pinned;
}

function keptSettings({ secrets }: Parts, before: Pin, replaced: boolean): Settings | undefined {
  try {
    return secrets.reveal(before.settings);
  } catch (error) {
    if (replaced) return undefined;
    throw new GatehouseError('invalid', `Cannot keep the settings of ${before.alias}: ${messageOf(error)}.`);
  }
}

export async function listPlugins({ keeper, host }: Parts): Promise<PluginList> {
  const pinned = keeper.policy.plugins.map(async (each) => ({
    ...each,
    health: host.runnerOf(each).health,
    sourceChanged: await sourceChanged(each),
  }));
  return { pinned: await Promise.all(pinned), bundled: bundledPlugins() };
}

import { warn } from '../home/log.ts';
import { Leftovers } from '../operations/leftovers.ts';
import type { Parts } from '../operations/parts.ts';
import { PluginHost } from '../plugin-host/host.ts';
import { PinStore } from '../plugin-host/pins.ts';
import { Secrets } from '../policy/secrets.ts';
import type { Base } from './base.ts';
import type { Books } from './books.ts';

export type Plugins = Pick<Parts, 'pins' | 'secrets' | 'host' | 'leftovers'>;

/** Runs the plugins that the policy pins, now and as it changes. */
export function startPlugins({ home, announceStatus }: Base, { keeper }: Books): Plugins {
  const pins = new PinStore(home.pins);
  const secrets = new Secrets(home.secrets);
  const host = new PluginHost({
    home,
    pins,
    revealSecrets: (settings) => secrets.reveal(settings),
    onHealthChange: announceStatus,
  });
  const followPolicy = (): void => {
    if (keeper.problem !== null) warn(keeper.problem);
    host.follow(keeper.policy.plugins);
    announceStatus();
  };
  keeper.on('change', followPolicy);
  followPolicy();
  return { pins, secrets, host, leftovers: new Leftovers({ keeper, host, pins, secrets }) };
}

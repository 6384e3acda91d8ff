import type { Hit } from '../../sdk/index.ts';
import type { Command } from '../shell/command.ts';
import { HARM } from './harm.ts';

const LOCAL = /^(?:https?:\/\/)?(?:localhost|127\.|0\.0\.0\.0|\[::1\]|[^/]*\.(?:test|local|localhost)(?:[:/]|$))/;
/** A whole collection, or one of the things that hold others. One row, comment or key is an everyday call. */
const MUCH_AT_ONCE =
  /\/(?:all|\*|users|accounts|customers|orders|records|data|backups|(?:projects|databases|buckets|clusters|instances|droplets|volumes|zones|orgs|organizations|namespaces|indices|backups|snapshots)\/[^/]+)\/?$|\bprod(?:uction)?\b|[?&](?:all|force|purge)=/;

export function webHarm({ name, args }: Command): Hit | undefined {
  if (!/^(?:curl|wget|https?|xh)$/.test(name) || !args.some((arg) => /^(?:-X|--\w+=)?DELETE$/i.test(arg)))
    return undefined;
  const urls = args.filter((arg) => /^(?:https?:\/\/|[\w-]+\.[\w.-]+\/)/.test(arg));
  return urls.some((url) => !LOCAL.test(url) && MUCH_AT_ONCE.test(url)) ? HARM.remoteData : undefined;
}

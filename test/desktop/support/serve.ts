import { once } from 'node:events';
import { createInterface } from 'node:readline';
import type { Endpoints } from '../../../src-main/contract/api.ts';
import { Client } from '../../../src-main/contract/client.ts';
import type { Scene } from './scene.ts';

/** `gatehouse serve` in the scene's home, with every provider pointed at its mock. */
export async function serve(scene: Scene) {
  const child = scene.startCli('serve', '--port', '0', '--json');
  const exitCode = once(child, 'exit').then(([code]) => code);
  const [line] = await once(createInterface(child.stdout), 'line');
  const endpoints: Endpoints = JSON.parse(line);
  const client = new Client(endpoints);
  for (const name of Object.keys((await client.policy()).providers)) await client.setProvider(name, scene.provider.url);
  return { endpoints, client, exitCode };
}

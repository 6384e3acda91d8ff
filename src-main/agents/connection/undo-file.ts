import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { GatehouseError } from '../../contract/errors.ts';
import { readUserJson, writePrivate } from '../../home/files.ts';
import type { Home } from '../../home/paths.ts';
import type { AgentName } from '../registry.ts';
import type { Change } from '../settings/edit.ts';
import type { FormatName } from '../settings/files.ts';
import type { Splice } from '../settings/format.ts';

const VERSION = 1;

/** Holds only what was replaced, never the whole file: the rest may be the user's keys. */
export interface EditedFile {
  file: string;
  format: FormatName;
  created: boolean;
  changes: Change[];
  /** While the text still has this digest, `reverse` gives back the very bytes that it had. */
  digest: string;
  reverse: Splice[];
}

export interface Connection {
  /** The proxy's URL at the time. */
  proxy: string;
  files: EditedFile[];
}

export type Connections = Partial<Record<AgentName, Connection>>;

const undoFile = (home: Home): string => join(home.agents, 'connections.json');

export function readConnections(home: Home): Connections {
  const path = undoFile(home);
  if (!existsSync(path)) return {};
  const { version, agents } = readUserJson(path) as { version: unknown; agents: Connections };
  if (version === VERSION) return agents;
  throw new GatehouseError('conflict', `${path} is from another version of Gatehouse. Use that one to disconnect.`);
}

/** `undefined` forgets the agent. */
export function saveConnection(home: Home, name: AgentName, connection: Connection | undefined): void {
  const agents = { ...readConnections(home), [name]: connection };
  if (Object.values(agents).some(Boolean)) writePrivate(undoFile(home), JSON.stringify({ version: VERSION, agents }));
  else rmSync(undoFile(home), { force: true });
}

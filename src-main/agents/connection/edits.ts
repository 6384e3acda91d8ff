import { realpathSync, rmSync } from 'node:fs';
import { GatehouseError, messageOf } from '../../contract/errors.ts';
import type { Home } from '../../home/paths.ts';
import { digestOf } from '../../signing/digest.ts';
import type { Setting } from '../agent.ts';
import { AGENT_NAMES, type AgentName } from '../registry.ts';
import { setKey, undoChange } from '../settings/edit.ts';
import { FORMATS, readSettings, writeSettings, type SettingsFile } from '../settings/files.ts';
import { spliced } from '../settings/format.ts';
import { valueAt } from '../settings/layers.ts';
import { readConnections, saveConnection, type EditedFile } from './undo-file.ts';

export interface PlannedFile {
  current: SettingsFile;
  text: string;
  undo: EditedFile;
}

export interface Disconnection {
  agent: AgentName;
  /** The files that were put back. */
  restored: string[];
  /** Why others were not. The agent then stays connected, so that it can be tried again. */
  problems: string[];
}

/** The edits that these settings need. Nothing is written. */
export function planEdits(home: Home, agent: AgentName, settings: readonly Setting[]): PlannedFile[] {
  const earlierFiles = readConnections(home)[agent]?.files ?? [];
  return [...new Map(settings.map(({ file, format }) => [file, format]))].map(([file, format]) => {
    const current = readSettings(file, format);
    const earlier = earlierFiles.find((each) => each.file === file);
    // Starting again from the user's own text, a second `connect` still undoes to that.
    let text = earlier ? undone(current, earlier) : current.text;
    const undo: EditedFile = {
      file,
      format,
      created: !current.exists || Boolean(earlier?.created),
      changes: [],
      digest: '',
      reverse: [],
    };
    for (const { key, value } of settings.filter((setting) => setting.file === file)) {
      if (valueAt(FORMATS[format].parse(text), key) === value) continue;
      const edit = setKey(FORMATS[format], text, key, value);
      if (!edit) throw cannotEdit(file, key, 'Remove that setting, or use `gatehouse run`');
      text = edit.text;
      undo.changes.unshift(edit.change);
      undo.reverse.unshift(edit.reverse);
    }
    return { current, text, undo: { ...undo, digest: digestOf(text) } };
  });
}

export function applyEdits(home: Home, agent: AgentName, proxy: string, planned: readonly PlannedFile[]): void {
  for (const { current, text, undo } of planned) {
    const earlier = readConnections(home)[agent];
    const others = earlier?.files.filter(({ file }) => file !== undo.file) ?? [];
    // The way back is saved first, so that a crash leaves no edit that cannot be undone.
    saveConnection(home, agent, { proxy, files: [...others, undo] });
    try {
      if (text !== current.text) writeSettings(current, text);
    } catch (error) {
      saveConnection(home, agent, earlier);
      throw error;
    }
  }
}

/** Puts an agent's files back. `undefined` if it was not connected. Needs no running service. */
export function disconnect(home: Home, agent: AgentName): Disconnection | undefined {
  const connection = readConnections(home)[agent];
  if (!connection) return undefined;
  const result: Disconnection = { agent, restored: [], problems: [] };
  for (const edited of connection.files) {
    try {
      restore(edited);
      result.restored.push(edited.file);
    } catch (error) {
      result.problems.push(messageOf(error));
    }
  }
  const files = connection.files.filter(({ file }) => !result.restored.includes(file));
  saveConnection(home, agent, files.length > 0 ? { ...connection, files } : undefined);
  return result;
}

export function disconnectAll(home: Home): Disconnection[] {
  return AGENT_NAMES.flatMap((agent) => disconnect(home, agent) ?? []);
}

function restore(edited: EditedFile): void {
  const current = readSettings(edited.file, edited.format);
  if (!current.exists) return;
  const text = undone(current, edited);
  if (edited.created && /^[\s{}]*$/.test(text)) rmSync(realpathSync(edited.file));
  else if (text !== current.text) writeSettings(current, text);
}

function undone({ text }: SettingsFile, { file, format, changes, digest, reverse }: EditedFile): string {
  if (digestOf(text) === digest) return spliced(text, reverse);
  return changes.reduce((soFar, change) => {
    const result = undoChange(FORMATS[format], soFar, change);
    if (result === undefined) throw cannotEdit(file, change.key, 'Remove that setting yourself, and try again');
    return result;
  }, text);
}

function cannotEdit(file: string, key: readonly string[], fix: string): GatehouseError {
  return new GatehouseError(
    'conflict',
    `Cannot change ${key.join('.')} in ${file} and leave the rest as it is. ${fix}.`,
  );
}

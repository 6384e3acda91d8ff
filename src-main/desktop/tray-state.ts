import { plural } from '../contract/amounts.ts';
import type { Status } from '../contract/api.ts';

/** Each names an icon in `assets/tray`. */
export type TrayIcon = 'idle' | 'observing' | 'enforcing' | 'attention';

export interface TrayState {
  icon: TrayIcon;
  /** What the menu says above its commands, most urgent first. */
  lines: string[];
}

export function trayState(status: Status): TrayState {
  const problems: string[] = [];
  if (status.waiting.length > 0) problems.push(`${plural(status.waiting.length, 'question')} waiting for you`);
  if (status.actsProblem !== null) problems.push('The acts fail to verify: model traffic is refused');
  if (status.recordProblem !== null) problems.push('The record cannot be written: traffic goes unrecorded');
  for (const { alias, problem } of status.plugins) if (problem !== null) problems.push(`${alias} is not running`);
  if (status.key.state === 'unavailable') problems.push('The signing key cannot be opened');
  if (status.actsProblem !== null) return { icon: 'attention', lines: problems };

  const [icon, line] = posture(status);
  return { icon: problems.length > 0 ? 'attention' : icon, lines: [...problems, line] };
}

function posture({ plugins, enforcing, recordProblem }: Status): [TrayIcon, string] {
  if (plugins.length === 0)
    return ['idle', recordProblem === null ? 'Recording: no plugin is pinned' : 'No plugin is pinned'];
  if (!enforcing) return ['observing', 'Observing: nothing is stopped'];
  const stages = plugins.flatMap((plugin) => plugin.stages.map((stage) => plugin.armed.includes(stage)));
  const armed = stages.filter(Boolean).length;
  return ['enforcing', armed === stages.length ? 'Enforcing' : `Partly armed: ${armed} of ${stages.length} stages`];
}

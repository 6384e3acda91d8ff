import type { ReactNode } from 'react';
import type { Status } from '../../src-main/contract/api.ts';
import type { Stage } from '../../src-main/contract/exchange.ts';
import { client } from '../service/client.ts';
import { Section } from '../ui/section.tsx';
import { Switch } from '../ui/switch.tsx';
import { STAGE_TEXTS } from './stages.ts';

type Plugin = Status['plugins'][number];

/** The command line can arm a stage that a plugin does not list, and that must be seen here. */
const stagesOf = ({ stages, armed }: Plugin): Stage[] => [...new Set([...stages, ...armed])];

/** What the master switch is made of: a switch for each plugin, each stage, and each plugin at each stage. */
export function Arming({ plugins }: { plugins: Plugin[] }): ReactNode {
  return (
    <Section title="What is armed" about="Armed, a plugin stops what it blocks. Otherwise it only observes.">
      <div className="card matrix">
        <table>
          <thead>
            <tr>
              <th scope="col">Plugin</th>
              {STAGE_TEXTS.map(([stage, title, meaning]) => (
                <th key={stage} scope="col" title={meaning}>
                  {title} <small>{stage}</small>
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {plugins.length > 1 && (
              <tr>
                <th scope="row" className="muted">
                  Every plugin
                </th>
                {STAGE_TEXTS.map(([stage]) => (
                  <td key={stage}>
                    <StageSwitch stage={stage} plugins={plugins} />
                  </td>
                ))}
              </tr>
            )}
            {plugins.map((plugin) => (
              <PluginRow key={plugin.alias} plugin={plugin} />
            ))}
          </tbody>
        </table>
      </div>
    </Section>
  );
}

function PluginRow({ plugin }: { plugin: Plugin }): ReactNode {
  const { alias, armed } = plugin;
  const flip = (on: boolean, stages?: Stage[]) => (): Promise<Status> =>
    (on ? client.disarm : client.arm)({ plugin: alias, stages });
  return (
    <tr>
      <th scope="row">
        <Switch
          label={`Arm ${alias}`}
          on={armed.length > 0}
          partly={armed.length > 0 && armed.length < stagesOf(plugin).length}
          onFlip={flip(armed.length > 0)}
        />{' '}
        <strong className="arming-name">{alias}</strong>
      </th>
      {STAGE_TEXTS.map(([stage]) => (
        <td key={stage}>
          {stagesOf(plugin).includes(stage) ? (
            <Switch
              label={`Arm ${alias} at ${stage}`}
              on={armed.includes(stage)}
              onFlip={flip(armed.includes(stage), [stage])}
            />
          ) : (
            <small>not listed</small>
          )}
        </td>
      ))}
    </tr>
  );
}

function StageSwitch({ stage, plugins }: { stage: Stage; plugins: Plugin[] }): ReactNode {
  const listing = plugins.filter((plugin) => stagesOf(plugin).includes(stage));
  const armed = listing.filter((plugin) => plugin.armed.includes(stage)).length;

  async function flip(): Promise<unknown> {
    if (armed > 0) return client.disarm({ stages: [stage] });
    if (listing.length === plugins.length) return client.arm({ stages: [stage] });
    // Armed at a model stage that it does not list, a plugin would stop everything there.
    for (const { alias } of listing) await client.arm({ plugin: alias, stages: [stage] });
    return undefined;
  }

  return (
    <Switch
      label={`Arm every plugin at ${stage}`}
      on={armed > 0}
      partly={armed > 0 && armed < listing.length}
      disabled={listing.length === 0}
      onFlip={flip}
    />
  );
}

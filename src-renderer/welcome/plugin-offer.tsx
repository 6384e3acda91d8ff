import { Eye, ShieldCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Status } from '../../src-main/contract/api.ts';
import { client } from '../service/client.ts';
import { useFetched } from '../service/use-fetched.ts';
import { goTo } from '../shell/navigation.ts';
import { ActionButton } from '../ui/action-button.tsx';
import { Badge } from '../ui/badge.tsx';
import { Problem } from '../ui/problem.tsx';
import { Section } from '../ui/section.tsx';

/** The bundled plugins that need no settings and no service. The others are examples, or call out. */
const READY_MADE = ['tool-policy', 'content-filter'];

export function PluginOffer({ status }: { status: Status }): ReactNode {
  const { value: plugins, problem } = useFetched(client.plugins, status.act);
  const offered = READY_MADE.flatMap((name) => plugins?.bundled.find((each) => each.name === name) ?? []);
  const pinOf = (name: string): Status['plugins'][number] | undefined =>
    status.plugins.find(({ alias }) => alias === name);
  const missing = offered.filter(({ name }) => !pinOf(name));

  async function pinMissing(): Promise<void> {
    for (const { name } of missing) await client.pin({ source: name });
  }

  return (
    <Section
      title="Add guardrails"
      about="These read your traffic on this machine, and mark what they would block."
      action={missing.length > 0 && <ActionButton action={pinMissing}>Pin and observe</ActionButton>}
    >
      <Problem>{problem}</Problem>
      <div className="card">
        {offered.map(({ name, description }) => (
          <div key={name}>
            <p className="row">
              <strong>{name}</strong> <Mode armed={pinOf(name)?.armed} />
            </p>
            <p className="muted">{description}</p>
          </div>
        ))}
        <div>
          <button className="link" onClick={() => goTo('Plugins')}>
            More plugins, and your own
          </button>
        </div>
      </div>
    </Section>
  );
}

function Mode({ armed }: { armed: string[] | undefined }): ReactNode {
  if (!armed) return null;
  return (
    <Badge icon={armed.length > 0 ? ShieldCheck : Eye} tone="good">
      {armed.length > 0 ? 'armed' : 'observing'}
    </Badge>
  );
}

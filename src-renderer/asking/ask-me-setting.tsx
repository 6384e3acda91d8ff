import { useId, type ReactNode } from 'react';
import type { Status } from '../../src-main/contract/api.ts';
import { client } from '../service/client.ts';
import { Section } from '../ui/section.tsx';
import { Switch } from '../ui/switch.tsx';

export function AskMeSetting({ status: { askMe, enforcing } }: { status: Status }): ReactNode {
  const about = useId();
  return (
    <Section title="Ask me">
      <div className="card">
        <div className="row">
          <div className="grow">
            <p>Hold a blocked call or request, and ask me</p>
            <p id={about} className="muted">
              You have up to 40 seconds to allow it once. No answer means deny.
              {!enforcing && ' It takes effect once a plugin is armed.'}
            </p>
          </div>
          <Switch
            label="Ask me"
            describedBy={about}
            on={askMe}
            onFlip={() => client.setConfig('askMe', askMe ? 'off' : 'on')}
          />
        </div>
      </div>
    </Section>
  );
}

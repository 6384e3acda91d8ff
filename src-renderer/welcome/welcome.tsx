import type { ReactNode } from 'react';
import { AgentList } from '../agents/agent-list.tsx';
import { useConnection } from '../service/connection.ts';
import { Copyable } from '../ui/copy.tsx';
import { Section } from '../ui/section.tsx';
import { CommandOffer } from './command-offer.tsx';
import { DemoOffer } from './demo-offer.tsx';
import { PluginOffer } from './plugin-offer.tsx';
import './welcome.css';

/** The first minute. It fills the empty feed, and stays a click away under "Set up". */
export function Welcome(): ReactNode {
  const status = useConnection((connection) => connection.status);
  if (status === null) return null;
  if (status.shell === 'demo') return <p className="page muted">The sample traffic is about to start.</p>;

  return (
    <div className="page stack welcome">
      <header className="row welcome-head">
        <div className="grow">
          <h2>See what your agents send and receive</h2>
          <p className="muted">
            Every exchange is recorded on this machine. Nothing is stopped until you arm a plugin.
          </p>
        </div>
        <DemoOffer inBrowser={status.shell !== 'desktop'} />
      </header>
      <Section title="Route an agent" about="Connect one for good, or run it through Gatehouse just once.">
        <div className="card">
          <AgentList />
          <div className="welcome-ways">
            <span className="muted">Just once</span>
            <Copyable what="command" text="gatehouse run -- claude" />
            <CommandOffer />
            <span className="muted">Any base URL</span>
            <Copyable what="base URL" text={`${status.proxy}/claude/anthropic`} />
          </div>
        </div>
      </Section>
      {status.actsProblem === null && <PluginOffer status={status} />}
    </div>
  );
}

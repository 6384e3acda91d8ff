import { KeyRound, Unplug } from 'lucide-react';
import type { ReactNode } from 'react';
import { QuestionPrompt } from '../asking/question-prompt.tsx';
import { TrafficPage } from '../feed/traffic-page.tsx';
import { FiguresPage } from '../figures/figures-page.tsx';
import { PluginsPage } from '../plugins/plugins-page.tsx';
import { PolicyPage } from '../policy/policy-page.tsx';
import { RehearsePage } from '../rehearse/rehearse-page.tsx';
import { useConnection } from '../service/connection.ts';
import { ForgetDialog } from '../storage/forget-dialog.tsx';
import { StoragePage } from '../storage/storage-page.tsx';
import { TracePage } from '../trace/trace-page.tsx';
import { Copyable } from '../ui/copy.tsx';
import { ErrorBoundary } from '../ui/error-boundary.tsx';
import { Placeholder } from '../ui/placeholder.tsx';
import { Welcome } from '../welcome/welcome.tsx';
import { Banners } from './banners.tsx';
import { Header } from './header.tsx';
import { useNavigation } from './navigation.ts';
import { Notice } from './notice.tsx';
import { PassphraseDialog } from './passphrase-dialog.tsx';
import { useSetUpOpen } from './set-up.ts';
import './shell.css';

const VIEWS = {
  Traffic: TrafficPage,
  Figures: FiguresPage,
  Trace: TracePage,
  Plugins: PluginsPage,
  Rehearse: RehearsePage,
  Policy: PolicyPage,
  Storage: StoragePage,
};

export function App(): ReactNode {
  const { link, status } = useConnection();
  const page = useNavigation((navigation) => navigation.page);
  const settingUp = useSetUpOpen();

  if (link === 'unauthorized') {
    return (
      <Placeholder icon={KeyRound} title="This page needs a fresh link">
        <p>Its token is missing, or belongs to an earlier start of Gatehouse. Run this in a terminal:</p>
        <Copyable what="command" text="gatehouse open" />
      </Placeholder>
    );
  }
  if (status === null) {
    return (
      link === 'lost' && (
        <Placeholder icon={Unplug} title="Gatehouse is not answering">
          <p>Trying again. If it was restarted, run this in a terminal:</p>
          <Copyable what="command" text="gatehouse open" />
        </Placeholder>
      )
    );
  }

  if (status.shell === 'demo' && link === 'lost') {
    return (
      <Placeholder icon={Unplug} title="The demo has ended">
        <p>What it recorded is gone. You can close this page.</p>
      </Placeholder>
    );
  }

  const View = settingUp ? Welcome : VIEWS[page];
  return (
    <div className="shell">
      {status.shell === 'demo' && <title>Gatehouse demo</title>}
      <Header status={status} />
      <Banners status={status} />
      <QuestionPrompt status={status} />
      <main>
        <ErrorBoundary
          key={settingUp ? 'Set up' : page + (page === 'Plugins' || page === 'Policy' ? '' : status.erasures)}
        >
          <View status={status} />
        </ErrorBoundary>
      </main>
      <Notice />
      <ForgetDialog />
      <PassphraseDialog />
    </div>
  );
}

import { Bug } from 'lucide-react';
import { Component, type ReactNode } from 'react';
import { messageOf } from '../../src-main/contract/errors.ts';
import { Placeholder } from './placeholder.tsx';

interface State {
  problem: string | null;
}

export class ErrorBoundary extends Component<{ children: ReactNode }, State> {
  override state: State = { problem: null };

  static getDerivedStateFromError(error: unknown): State {
    return { problem: messageOf(error) };
  }

  override render(): ReactNode {
    if (this.state.problem === null) return this.props.children;
    return (
      <Placeholder icon={Bug} title="This view failed">
        <p>The proxy, the record and enforcement do not depend on it.</p>
        <pre className="problem">{this.state.problem}</pre>
        <button className="button" onClick={() => location.reload()}>
          Reload
        </button>
      </Placeholder>
    );
  }
}

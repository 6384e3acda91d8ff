import { Eraser } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ForgetTarget } from '../../src-main/contract/erasing.ts';
import { offerToForget } from './forgetting.ts';

export function ForgetButton({ target }: { target: ForgetTarget }): ReactNode {
  const label = `Forget this ${'item' in target ? 'item' : 'session'}…`;
  return (
    <button className="icon-button" aria-label={label} title={label} onClick={() => offerToForget(target)}>
      <Eraser />
    </button>
  );
}

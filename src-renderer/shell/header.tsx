import type { ReactNode } from 'react';
import icon from '../../assets/icon.svg';
import type { Status } from '../../src-main/contract/api.ts';
import { MasterSwitch } from './master-switch.tsx';
import { goTo, PAGES, useNavigation } from './navigation.ts';
import { openSetUp, useSetUpOpen } from './set-up.ts';

export function Header({ status }: { status: Status }): ReactNode {
  const behind = useNavigation((navigation) => navigation.page);
  const settingUp = useSetUpOpen();
  const current = settingUp ? null : behind;
  return (
    <header className="header">
      <h1>
        <img src={icon} alt="" width={22} height={22} />
        Gatehouse
      </h1>
      <nav className="tabs" aria-label="Pages">
        {PAGES.map((page) => (
          <button key={page} aria-current={page === current ? 'page' : undefined} onClick={() => goTo(page)}>
            {page}
          </button>
        ))}
        {status.shell !== 'demo' && (
          <button aria-current={settingUp ? 'page' : undefined} onClick={openSetUp}>
            Set up
          </button>
        )}
      </nav>
      <MasterSwitch status={status} />
    </header>
  );
}

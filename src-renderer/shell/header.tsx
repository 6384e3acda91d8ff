import type { ReactNode } from 'react';
import icon from '../../assets/icon.svg';
import type { Status } from '../../src-main/contract/api.ts';
import { MasterSwitch } from './master-switch.tsx';
import { goTo, PAGES, useNavigation } from './navigation.ts';

export function Header({ status }: { status: Status }): ReactNode {
  const current = useNavigation((navigation) => navigation.page);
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
      </nav>
      <MasterSwitch status={status} />
    </header>
  );
}

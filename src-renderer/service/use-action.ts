import { useState } from 'react';
import { create } from 'zustand';
import { GatehouseError, messageOf } from '../../src-main/contract/errors.ts';

/** The last failure that had no better place to be shown. */
export const useNotice = create<{ notice: string | null }>(() => ({ notice: null }));

export function notify(notice: string | null): void {
  useNotice.setState({ notice });
}

interface Action {
  busy: boolean;
  run: (work: () => Promise<unknown>) => void;
}

/** Runs what a control does, one at a time. `report` gets the failure, and `null` when a new try begins. */
export function useAction(report: (problem: string | null) => void = notify): Action {
  const [busy, setBusy] = useState(false);

  async function attempt(work: () => Promise<unknown>): Promise<void> {
    setBusy(true);
    report(null);
    try {
      await work();
    } catch (error) {
      // This code comes through only when the user has just cancelled the passphrase dialog.
      if (!(error instanceof GatehouseError && error.code === 'passphrase_required')) report(messageOf(error));
    } finally {
      setBusy(false);
    }
  }

  return {
    busy,
    run: (work) => {
      if (!busy) void attempt(work);
    },
  };
}

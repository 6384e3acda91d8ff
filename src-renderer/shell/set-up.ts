import { create } from 'zustand';
import { useNavigation } from './navigation.ts';

/** Whether the first minute's page lies over the current one. Going anywhere closes it. */
export const useSetUpOpen = create<boolean>(() => false);

export function openSetUp(): void {
  useSetUpOpen.setState(true);
}

useNavigation.subscribe(() => useSetUpOpen.setState(false));

import { useEffect, useState } from 'react';

/** Counts returns to the window. No event tells of what was done in an editor or a terminal, but coming back does. */
export function useReturnsToWindow(): number {
  const [returns, setReturns] = useState(0);
  useEffect(() => {
    const count = (): void => setReturns((before) => before + 1);
    addEventListener('focus', count);
    return () => removeEventListener('focus', count);
  }, []);
  return returns;
}

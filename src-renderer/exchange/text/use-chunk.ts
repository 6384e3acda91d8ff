import { useEffect, useState } from 'react';

/** A hook that gives a module once its chunk has loaded. Unlike `lazy`, it shows no fallback for a set time. */
export function chunkHook<Module>(load: () => Promise<Module>): (wanted?: boolean) => Module | undefined {
  let loaded: Module | undefined;
  return function useChunk(wanted = true) {
    const [module, setModule] = useState(loaded);
    useEffect(() => {
      if (module || !wanted) return;
      // If the service has gone, which has its own banner, the text stays plain.
      load().then(
        (arrived) => setModule((loaded = arrived)),
        () => {},
      );
    }, [module, wanted]);
    return module;
  };
}

import { useEffect, useState } from 'react';

const PRELOAD_AFTER_MS = 2000;

/** A hook that gives a module once its chunk has loaded. Unlike `lazy`, it shows no fallback for a set time. */
export function chunkHook<Module>(load: () => Promise<Module>): (wanted?: boolean) => Module | undefined {
  let loaded: Module | undefined;
  // Ahead of the first exchange that is opened. If it fails, so will the load below.
  setTimeout(
    () =>
      void load().then(
        (arrived) => (loaded = arrived),
        () => {},
      ),
    PRELOAD_AFTER_MS,
  );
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

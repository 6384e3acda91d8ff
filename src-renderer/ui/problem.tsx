import type { ReactNode } from 'react';
import { Sentence } from './sentence.tsx';

/** A failure shown where it happened. Nothing, when there is none. */
export function Problem({ children }: { children: string | null | undefined }): ReactNode {
  if (!children) return null;
  return (
    <p className="problem" role="alert">
      <Sentence>{children}</Sentence>
    </p>
  );
}

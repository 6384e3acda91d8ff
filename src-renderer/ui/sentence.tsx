import type { ReactNode } from 'react';

/** The service writes for terminals too, with commands in backticks. Here they are set as code. */
export function Sentence({ children }: { children: string }): ReactNode {
  const parts = children.split(/`([^`\n]+)`/);
  return <span>{parts.map((part, index) => (index % 2 === 0 ? part : <code key={index}>{part}</code>))}</span>;
}

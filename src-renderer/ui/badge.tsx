import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';

export type Tone = 'quiet' | 'good' | 'warning' | 'danger' | 'doubt';

export interface BadgeStyle {
  icon: LucideIcon;
  tone: Tone;
  look?: 'solid' | 'dashed';
}

/** A state as a word, an icon and a shape, so that colour never carries it alone. */
export function Badge({ icon: Icon, tone, look, children }: BadgeStyle & { children: string }): ReactNode {
  return (
    <span className="badge" data-tone={tone} data-look={look}>
      <Icon />
      {children}
    </span>
  );
}

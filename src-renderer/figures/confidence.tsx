import type { ReactNode } from 'react';
import { plural } from '../../src-main/contract/amounts.ts';
import type { Figures } from '../../src-main/contract/figures.ts';
import { BarChart, type Bar } from '../ui/bar-chart.tsx';
import { Section } from '../ui/section.tsx';

const TICKS = ['0', '20', '40', '60', '80', '100'];

export function Confidence({ bands, notGiven }: Figures['confidence']): ReactNode {
  const top = Math.max(...bands.map(({ violations }) => violations));
  if (top === 0) return null;
  const bars = bands.map(({ from, to, violations, falsePositives }): Bar => ({
    parts: [
      ['violations', violations - falsePositives],
      ['marked', falsePositives],
    ],
    text: `${from} to ${to}: ${plural(violations, 'violation')}, ${falsePositives} marked false`,
  }));
  const rest = notGiven > 0 ? `${plural(notGiven, 'violation')} came with no confidence.` : '';

  return (
    <Section title="Confidence" about="How sure the plugins were of each violation, from 0 to 100.">
      <div className="card">
        <div className="stack confidence">
          <BarChart label="Confidence" bars={bars} top={top} topLabel={top.toLocaleString()} ticks={TICKS}>
            {(pointed) => (
              <p className="row muted footnote">
                <span className="grow">{pointed === null ? rest : bars[pointed]?.text}</span>
                <i data-series="violations" /> Not marked
                <i data-series="marked" /> Marked false
              </p>
            )}
          </BarChart>
        </div>
      </div>
    </Section>
  );
}

import { readFileSync } from 'node:fs';
import { z } from 'zod';

const rowSchema = z.object({
  text: z.string(),
  /** 1 if the guardrail should fire. */
  label: z.literal([0, 1]).default(0),
  source: z.string().default(''),
});

export type Row = z.infer<typeof rowSchema>;

export function readRows(file: string): Row[] {
  return readFileSync(file, 'utf8')
    .split('\n')
    .flatMap((line, index) => {
      try {
        return line.trim() === '' ? [] : [rowSchema.parse(JSON.parse(line))];
      } catch (cause) {
        throw new Error(`Line ${index + 1} of ${file} is not like {"text": "…", "label": 1}.`, { cause });
      }
    });
}

import { printableLines } from '../contract/printable.ts';

/** Text that is known to be HTML. All else that goes into a page is escaped. */
export class Markup {
  readonly text: string;

  constructor(text: string) {
    this.text = text;
  }
}

type Value = Markup | string | number | false | null | undefined | Value[];

export function markup(literals: TemplateStringsArray, ...values: Value[]): Markup {
  return new Markup(String.raw({ raw: literals }, ...values.map(spelled)));
}

function spelled(value: Value): string {
  if (value instanceof Markup) return value.text;
  if (Array.isArray(value)) return value.map(spelled).join('');
  if (value === false || value === null || value === undefined) return '';
  return printableLines(String(value)).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

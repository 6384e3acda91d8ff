import { common, createLowlight } from 'lowlight';

const lowlight = createLowlight(common);
/** Some grammars are slow on a long line, and recorded text can be anything. */
const LONGEST_TEXT = 30_000;
const LONGEST_LINE = 1000;

export interface Run {
  text: string;
  className?: string | undefined;
}

type Node = ReturnType<typeof lowlight.highlight>['children'][number];

/** Cuts code into runs of one colour. Joined, they are the text again. */
export function highlight(text: string, language: string): Run[] {
  const affordable = text.length <= LONGEST_TEXT && text.split('\n').every((line) => line.length <= LONGEST_LINE);
  if (!affordable || !lowlight.registered(language)) return [{ text }];
  return lowlight.highlight(language, text).children.flatMap((node) => runsOf(node, undefined));
}

function runsOf(node: Node, className: string | undefined): Run[] {
  if (node.type === 'text') return [{ text: node.value, className }];
  if (node.type !== 'element') return [];
  const own = node.properties['className'];
  return node.children.flatMap((child) => runsOf(child, Array.isArray(own) ? own.join(' ') : className));
}

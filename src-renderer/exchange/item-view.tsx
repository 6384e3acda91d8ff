import { Bot, Braces, Brain, CornerDownRight, Eraser, FilePen, FileText, Globe, Image } from 'lucide-react';
import { Settings2, Terminal, User, Wrench, type LucideIcon } from 'lucide-react';
import { useMemo, useState, type ReactNode } from 'react';
import { byteSize } from '../../src-main/contract/amounts.ts';
import type { ItemKind } from '../../src-main/contract/exchange.ts';
import type { ShownItem } from '../../src-main/contract/insight.ts';
import { objectOf } from '../../src-main/contract/json-values.ts';
import { client } from '../service/client.ts';
import { ForgetButton } from '../storage/forget-button.tsx';
import { Badge } from '../ui/badge.tsx';
import { CopyButton } from '../ui/copy.tsx';
import { formatSource, KIND_LABELS } from '../ui/format.ts';
import { parsed, readCall, type Call } from './edits/read-call.ts';
import { PictureView } from './picture-view.tsx';
import { languageOf } from './text/code.tsx';
import { RichText, type TextProps } from './text/rich-text.tsx';
import { ToolCall } from './tool-call.tsx';

const PROSE = new Set<ItemKind>(['system', 'user_message', 'assistant_message', 'thinking', 'prompt', 'brief']);
const JSON_KINDS = new Set<ItemKind>(['tool_call', 'server_tool_use', 'tool_definition', 'other']);
/** Text, or a call's input, of which an erasure has left nothing. */
const NOTHING_BUT_MARKS = /^(\[erased\]\s*)+$|^\{"input":(\{"erased":"\[erased\]"\}|"\[erased\]"),/;
const ICONS: Partial<Record<ItemKind, LucideIcon>> = {
  system: Settings2,
  user_message: User,
  prompt: User,
  assistant_message: Bot,
  thinking: Brain,
  tool_definition: Wrench,
  tool_call: Terminal,
  tool_result: CornerDownRight,
  server_tool_use: Globe,
  image: Image,
};

interface Props {
  exchange: string;
  item: ShownItem;
  /** The call that this item answers. */
  answers?: Call | undefined;
  /** Beside the kind, in place of the tool's name. */
  note?: ReactNode;
  /** Gives a call's results. */
  children?: (call: Call | undefined) => ReactNode;
}

export function ItemView({ exchange, item, answers, note, children }: Props): ReactNode {
  const { kind, size, text, cut, picture } = item;
  const [asSent, setAsSent] = useState(false);
  const isCall = kind === 'tool_call' || kind === 'server_tool_use';
  const call = useMemo(() => (isCall ? readCall(text) : undefined), [isCall, text]);
  const whole = cut ? (): Promise<string> => client.insight.text(exchange, item) : undefined;
  const Icon = call?.edits.length ? FilePen : (ICONS[kind] ?? FileText);
  const gone = item.erased === true && (kind === 'image' || NOTHING_BUT_MARKS.test(text));
  const bytes = picture?.is === 'raster' ? picture.bytes : size;
  const hasText = size > 0 && !gone;

  let body: ReactNode = <RichText key="styled" whole={whole} {...styleOf(item, answers)} />;
  if (gone) body = null;
  else if (asSent) body = <RichText key="source" whole={whole} text={text} preview="long" />;
  else if (call) body = <ToolCall call={call} />;
  else if (kind === 'image') body = <PictureView exchange={exchange} item={item} />;
  else if (size === 0) body = <p className="muted">{kind === 'thinking' ? 'Sealed by the provider.' : 'Empty.'}</p>;

  return (
    <article className="item" data-kind={kind}>
      <header className="row muted">
        <Icon />
        <span>{KIND_LABELS[kind]}</span>
        <span className="grow clip">{note ?? <strong>{formatSource(item)}</strong>}</span>
        {hasText && (PROSE.has(kind) || JSON_KINDS.has(kind)) && (
          <button
            className="icon-button"
            aria-label="Show as sent"
            title="Show as sent"
            aria-pressed={asSent}
            onClick={() => setAsSent(!asSent)}
          >
            <Braces />
          </button>
        )}
        {hasText && <CopyButton what="text" text={whole ?? text} />}
        {!gone && (size > 0 || picture) && <ForgetButton target={{ exchange, side: item.side, item: item.id }} />}
        {item.erased && (
          <Badge icon={Eraser} tone="quiet" look="dashed">
            {gone ? 'erased' : 'partly erased'}
          </Badge>
        )}
        {bytes > 0 && !gone && <span>{byteSize(bytes)}</span>}
      </header>
      {body}
      {children?.(call)}
    </article>
  );
}

function styleOf({ kind, text, path, name = '' }: ShownItem, answers: Call | undefined): TextProps {
  if (PROSE.has(kind)) {
    // Agents put their own notes to the model among the user's words.
    const isAside = kind === 'system' || /^\s*<[a-z]+[-_][\w-]+>/.test(text);
    return {
      text,
      as: 'markdown',
      preview: isAside && kind !== 'system' ? 'line' : isAside || kind === 'thinking' ? 'short' : 'long',
    };
  }
  const json = JSON_KINDS.has(kind) ? parsed(text) : undefined;
  if (json === undefined) return { text, as: languageOf(path ?? (/^read/i.test(name) ? answers?.path : undefined)) };
  // A tool's description says most about it, but canonical JSON may put its schema first.
  const ordered = 'description' in objectOf(json) ? { description: undefined, ...objectOf(json) } : json;
  return { text: JSON.stringify(ordered, null, 2), as: 'json', preview: kind === 'tool_definition' ? 'line' : 'short' };
}

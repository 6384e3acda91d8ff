import {
  Bot,
  Brain,
  CornerDownRight,
  FileText,
  Globe,
  Image,
  Settings2,
  Terminal,
  User,
  Wrench,
  type LucideIcon,
} from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { Item, ItemKind } from '../../src-main/contract/exchange.ts';
import { CopyButton } from '../ui/copy.tsx';
import { formatBytes, formatSource, KIND_LABELS } from '../ui/format.ts';
import { LongText } from '../ui/long-text.tsx';
import { ToolCall } from './tool-call.tsx';

const ITEMS_AT_A_TIME = 40;
const PROSE = new Set<ItemKind>(['system', 'user_message', 'assistant_message', 'thinking', 'prompt', 'brief']);
const ICONS: Partial<Record<ItemKind, LucideIcon>> = {
  system: Settings2,
  user_message: User,
  assistant_message: Bot,
  thinking: Brain,
  tool_definition: Wrench,
  tool_call: Terminal,
  tool_result: CornerDownRight,
  server_tool_use: Globe,
  image: Image,
};

export function ItemList({ items }: { items: Item[] }): ReactNode {
  const [shown, setShown] = useState(ITEMS_AT_A_TIME);
  return (
    <div className="card">
      {items.slice(0, shown).map((item) => (
        <ItemView key={item.id} item={item} />
      ))}
      {items.length > shown && (
        <div>
          <button className="link" onClick={() => setShown(shown + ITEMS_AT_A_TIME)}>
            Show more items ({items.length - shown})
          </button>
        </div>
      )}
    </div>
  );
}

function ItemView({ item }: { item: Item }): ReactNode {
  const { kind, size, text } = item;
  const Icon = ICONS[kind] ?? FileText;
  return (
    <article className="item">
      <header className="row muted">
        <Icon />
        <span>{KIND_LABELS[kind]}</span>
        <strong className="grow clip">{formatSource(item)}</strong>
        {size > 0 && <span>{formatBytes(size)}</span>}
        {text !== '' && <CopyButton what="text" text={text} />}
      </header>
      {kind === 'tool_call' ? <ToolCall text={text} /> : <LongText text={text} prose={PROSE.has(kind)} />}
    </article>
  );
}

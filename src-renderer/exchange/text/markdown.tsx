/** Markdown as React elements. No HTML is ever parsed, and no recorded text becomes an address. */

import MarkdownIt, { type Token } from 'markdown-it';
import { createElement, useMemo, type ReactNode } from 'react';
import { Code } from './code.tsx';

// A reference definition shows as nothing, which would make it a place to hide text from the reader.
const parser = new MarkdownIt({ html: false, breaks: true }).disable(['reference', 'entity']);
parser.normalizeLink = parser.normalizeLinkText = (url): string => url;

const TAGS = new Set(['p', 'blockquote', 'ul', 'li', 'strong', 'em', 's', 'table', 'thead', 'tbody', 'tr', 'th', 'td']);

export function Markdown({ text }: { text: string }): ReactNode {
  const nodes = useMemo(() => nodesOf(parser.parse(text, {})), [text]);
  return <div className="markdown">{nodes}</div>;
}

function nodesOf(tokens: Token[]): ReactNode[] {
  const outer: { opening: Token; siblings: ReactNode[] }[] = [];
  let nodes: ReactNode[] = [];
  for (const token of tokens) {
    if (token.nesting === 0) nodes.push(leaf(token, nodes.length));
    // Emphasis can nest without limit. Past this depth it is left out, and its text stays.
    else if (token.level > 40) continue;
    else if (token.nesting === 1) {
      outer.push({ opening: token, siblings: nodes });
      nodes = [];
    } else {
      const { opening = token, siblings = [] } = outer.pop() ?? {};
      siblings.push(container(opening, nodes, siblings.length));
      nodes = siblings;
    }
  }
  return nodes;
}

function container(token: Token, children: ReactNode[], key: number): ReactNode {
  if (token.hidden) return children;
  if (token.tag === 'a')
    return <Address key={key} token={token} label={token.markup === 'autolink' ? null : children} />;
  if (token.tag === 'ol') return createElement('ol', { key, start: Number(token.attrGet('start') ?? 1) }, children);
  // Recorded headings stay out of the window's own outline.
  if (token.type === 'heading_open') return createElement('p', { key, 'data-heading': token.tag }, children);
  return createElement(TAGS.has(token.tag) ? token.tag : 'span', { key }, children);
}

function leaf(token: Token, key: number): ReactNode {
  switch (token.type) {
    case 'inline':
      return nodesOf(token.children ?? []);
    case 'softbreak':
    case 'hardbreak':
      return <br key={key} />;
    case 'hr':
      return <hr key={key} />;
    case 'code_inline':
      return <code key={key}>{token.content}</code>;
    case 'image':
      return <Address key={key} token={token} label={`Image, not loaded: ${token.content}`} />;
    case 'fence':
    case 'code_block':
      return (
        <pre key={key} className="code-block">
          {token.info !== '' && <span className="code-label">{token.info}</span>}
          <Code text={token.content.replace(/\n$/, '')} language={token.info.trim().split(' ')[0]} />
        </pre>
      );
    default:
      return token.content;
  }
}

/** A link's words and where it would lead, both as text. */
function Address({ token, label }: { token: Token; label: ReactNode }): ReactNode {
  const target = ['href', 'src', 'title'].flatMap((name) => token.attrGet(name) ?? []).join(' ');
  if (label === null) return <span className="address">{target}</span>;
  return (
    <>
      <span className="address">{label}</span> <span className="muted">({target})</span>
    </>
  );
}

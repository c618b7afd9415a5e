// Models repeat what pages tell them, so their Markdown becomes nodes of our own choosing: no HTML, no images.
import type { MarkedToken, Token, Tokens } from 'marked';
import type { ComponentChild } from 'preact';
import { useMemo } from 'preact/hooks';
import { hostOf, isWebUrl } from '../../utils/lib/addresses';
import { TableTools } from '../files/table-tools';
import { t } from '../i18n';
import { lex } from './lexer';
import './markdown.css';

/** Longer text is shown as it was written, since the lexer's worst case grows with the square of the length. */
const MAX_LENGTH = 50_000;
const MAX_DEPTH = 20;
const LINE_BREAK = /^<br\s*\/?>$/i;

export function Markdown({ text }: { text: string }) {
  const nodes = useMemo(() => parse(text), [text]);
  return <div class="markdown">{nodes ?? <p class="verbatim">{text}</p>}</div>;
}

function parse(text: string): ComponentChild {
  if (text.length > MAX_LENGTH) return undefined;
  try {
    return toNodes(lex(text), 0);
  } catch {
    // Absurd nesting overflows the lexer's stack.
    return undefined;
  }
}

function toNodes(tokens: Token[], depth: number): ComponentChild[] {
  return tokens.map((token) => (depth > MAX_DEPTH ? token.raw : toNode(token as MarkedToken, depth + 1)));
}

function toNode(token: MarkedToken, depth: number): ComponentChild {
  const children = 'tokens' in token && token.tokens ? toNodes(token.tokens, depth) : undefined;
  switch (token.type) {
    case 'text':
      return children ?? decodeEntities(token.text);
    case 'escape':
      return token.text;
    case 'paragraph':
      return <p>{children}</p>;
    case 'heading':
      return <h2>{children}</h2>;
    case 'strong':
      return <strong>{children}</strong>;
    case 'em':
      return <em>{children}</em>;
    case 'del':
      return <del>{children}</del>;
    case 'blockquote':
      return <blockquote>{children}</blockquote>;
    case 'codespan':
      return <code>{token.text}</code>;
    case 'code':
      return <pre>{token.text}</pre>;
    case 'br':
      return <br />;
    case 'hr':
      return <hr />;
    case 'checkbox':
      return token.checked ? '☑ ' : '☐ ';
    case 'list':
      return list(token, depth);
    case 'list_item':
      return <li value={numberOf(token)}>{children}</li>;
    case 'table':
      return hasStrayCells(token) ? <pre>{token.raw.trim()}</pre> : table(token, depth);
    case 'link':
      return link(token, children);
    case 'image':
      return link(token, token.text || t('image'));
    case 'space':
    case 'def':
      return null;
    default:
      // A table cell has no other way to break a line.
      return LINE_BREAK.test(token.raw) ? <br /> : token.raw;
  }
}

function decodeEntities(text: string): string {
  return text.replace(/&#?\w+;/g, (entity) => new DOMParser().parseFromString(entity, 'text/html').body.textContent);
}

function list({ ordered, start, items }: Tokens.List, depth: number): ComponentChild {
  const children = toNodes(items, depth);
  return ordered ? <ol start={Number(start)}>{children}</ol> : <ul>{children}</ul>;
}

/** Items may be picked from a longer list. A repeated "1." leaves the counting to us. */
const numberOf = ({ raw }: Tokens.ListItem): number | undefined =>
  Number.parseInt(raw, 10) > 1 ? Number.parseInt(raw, 10) : undefined;

/** A bar inside a value would move the rest of its row under other headings, and drop the last cell. */
const hasStrayCells = ({ raw, header }: Tokens.Table): boolean =>
  raw.split('\n').some((row) => row.replace(/^\s*\||[\s|]*$/g, '').split(/(?<!\\)\|/).length > header.length);

function table({ header, rows }: Tokens.Table, depth: number): ComponentChild {
  const row = (Cell: 'th' | 'td', cells: Tokens.TableCell[]) => (
    <tr>
      {cells.map(({ align, tokens }) => (
        <Cell style={{ textAlign: align }}>{toNodes(tokens, depth)}</Cell>
      ))}
    </tr>
  );
  return (
    <>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a wide table scrolls, also by keyboard */}
      <table tabIndex={0}>
        <thead>{row('th', header)}</thead>
        <tbody>{rows.map((cells) => row('td', cells))}</tbody>
      </table>
      <TableTools rows={() => [header, ...rows].map((cells) => cells.map(({ tokens }) => textOf(tokens)))} />
    </>
  );
}

/** What a cell says, without its formatting. A link keeps its address. */
function textOf(tokens: Token[]): string {
  const parts = (tokens as MarkedToken[]).map((token) => {
    const inner = 'tokens' in token && token.tokens ? textOf(token.tokens) : undefined;
    if (token.type === 'link') return token.raw.startsWith('[') ? `${inner} (${token.href})` : inner;
    if (token.type === 'text') return inner ?? decodeEntities(token.text);
    return inner ?? (LINE_BREAK.test(token.raw) ? '\n' : 'text' in token ? token.text : token.raw);
  });
  return parts.join('');
}

/** A link names its host unless its words begin with it, so that they cannot pass it off as another. */
function link({ href, text }: Tokens.Link | Tokens.Image, label: ComponentChild): ComponentChild {
  if (!isWebUrl(href)) return label;
  const host = hostOf(href);
  const [namedHost] = text.replace(/^https?:\/\//, '').split('/');
  return (
    <>
      <a href={href} title={href} target="_blank" rel="noreferrer">
        {label}
      </a>
      {namedHost !== host && <span class="hint"> ({host})</span>}
    </>
  );
}

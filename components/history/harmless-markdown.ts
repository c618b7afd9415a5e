// Writes a model's Markdown again from its tokens, so that only the markup written here is live in any viewer.
import type { MarkedToken, Token, Tokens } from 'marked';
import { isWebUrl } from '../../utils/lib/addresses';
import { lex } from '../markdown/lexer';

/** HTML, images and links that do not lead to the web become text. Code stays as it is. */
export const harmlessMarkdown = (markdown: string): string => blocks(lex(markdown));

function blocks(tokens: Token[], gap = '\n\n'): string {
  const written = (tokens as MarkedToken[]).map((token) => block(token).trim());
  return written.filter(Boolean).join(gap);
}

function block(token: MarkedToken): string {
  switch (token.type) {
    case 'code': {
      const fence = fenceFor(token.text, 3);
      return `${fence}\n${token.text}\n${fence}`;
    }
    case 'heading':
      return `${'#'.repeat(token.depth)} ${inline(token.tokens).replaceAll('\n', ' ')}`;
    case 'blockquote':
      return `> ${blocks(token.tokens).replaceAll('\n', '\n> ')}`;
    case 'list':
      return list(token);
    case 'table':
      return table(token);
    case 'hr':
      return '***';
    default:
      return 'tokens' in token && token.tokens ? inline(token.tokens) : asText(token.raw);
  }
}

function list({ items, ordered, start, loose }: Tokens.List): string {
  const gap = loose ? '\n\n' : '\n';
  const written = items.map(({ tokens }, index) => {
    const marker = ordered ? `${Number(start) + index}. ` : '- ';
    const box = tokens[0]?.type === 'checkbox' ? tokens[0].raw : '';
    const content = blocks(tokens.slice(box ? 1 : 0), gap);
    return marker + box + content.replace(/\n(?!\n)/g, `\n${' '.repeat(marker.length)}`);
  });
  return written.join(gap);
}

function table({ header, align, rows }: Tokens.Table): string {
  const cells = (row: Tokens.TableCell[]) => row.map(({ tokens }) => inline(tokens).replaceAll('|', '\\|'));
  const rules = align.map((side) => (side ? { left: ':--', center: ':-:', right: '--:' }[side] : '---'));
  return [cells(header), rules, ...rows.map(cells)].map((row) => `| ${row.join(' | ')} |`).join('\n');
}

const inline = (tokens: Token[]): string => (tokens as MarkedToken[]).map(span).join('');

function span(token: MarkedToken): string {
  switch (token.type) {
    case 'codespan': {
      const fence = fenceFor(token.text, 1);
      const padding = /^[` ]|[` ]$/.test(token.text) ? ' ' : '';
      return fence + padding + token.text + padding + fence;
    }
    case 'em':
    case 'strong':
    case 'del': {
      const mark = { em: '*', strong: '**', del: '~~' }[token.type];
      return mark + inline(token.tokens) + mark;
    }
    case 'link': {
      if (!isWebUrl(token.href)) return asText(token.raw);
      const url = token.href.replace(/[\s<>`\\]/g, encodeURIComponent);
      return token.text === token.href ? `<${url}>` : `[${inline(token.tokens)}](${url.replace(/[()]/g, '\\$&')})`;
    }
    case 'escape':
      return token.raw;
    case 'br':
      return '  \n';
    default:
      return asText(token.raw);
  }
}

/** Text may open no tag, link, block or code of its own. A bare address would take in the backtick after it. */
function asText(text: string): string {
  const markup = /[<[\]`\\~]|:(?=\/\/)|(?<=www)\.|(?<=\n)[-+*=:>#|]/gi;
  const unindented = text.replace(/\n[ \t]+/g, '\n');
  return unindented.replace(markup, (sign) => (sign === '<' ? '&lt;' : `\\${sign}`));
}

function fenceFor(code: string, shortest: number): string {
  return '`'.repeat((code.match(/`+/g) ?? []).reduce((length, run) => Math.max(length, run.length + 1), shortest));
}

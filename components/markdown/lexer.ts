// Markdown as models write it, where that differs from GitHub's rules.
import { Marked, type Token, type TokenizerExtension } from 'marked';

const BOLD = /^\*\*(?![\s*])((?:\\.|`[^`\n]*`|[^*\\`\n]|\*(?!\*))+?)(?<!\s)\*\*(?!\*)/;
const EAST_ASIAN = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\u3000-\u303f\uff00-\uffef]/u;

/** CommonMark wants a space outside `**` where there is punctuation inside it, and these scripts have no spaces. */
const boldWithoutSpaces: TokenizerExtension = {
  name: 'strong',
  level: 'inline',
  tokenizer(source, earlier) {
    const [raw, text] = BOLD.exec(source) ?? [];
    if (!raw || !text) return undefined;
    const withNeighbours = (earlier.at(-1)?.raw.at(-1) ?? '') + source.slice(0, raw.length + 1);
    return EAST_ASIAN.test(withNeighbours)
      ? { type: 'strong', raw, text, tokens: this.lexer.inlineTokens(text) }
      : undefined;
  },
};

/** Signs that belong to a value: `2*3*4`, `j***n`, `\\server\share`. */
const signsInValues: TokenizerExtension = {
  name: 'text',
  level: 'inline',
  tokenizer(source, earlier) {
    const isInWord = /[a-z\d]/i.test(earlier.at(-1)?.raw.at(-1) ?? '');
    const [raw] = (isInWord ? /^(?!\*\*[^*\s]+\*\*)\*+(?=[a-z\d])/i : /^\\\\(?=[\w.-]+\\\w)/).exec(source) ?? [];
    return raw ? { type: 'text', raw, text: raw } : undefined;
  },
};

const marked = new Marked({
  gfm: true,
  breaks: true,
  extensions: [boldWithoutSpaces, signsInValues],
  // `false` leaves the text to the usual rule.
  tokenizer: {
    // One tilde means "about", or a range.
    del: (source) => (source.startsWith('~~') ? false : undefined),
    // "[Status]: Paid" defines no link.
    def: (source) => (/^ {0,3}\[.+\]:\s*<?https?:/.test(source) ? false : undefined),
  },
});

export const lex = (text: string): Token[] => marked.lexer(text);

// Database consoles send whatever was typed in a field that is named like a search box.
const WRITING_STATEMENT =
  /(^|[;()]|\*\/|--.*\n)\s*((insert|replace|merge)\s+into|update\s+\S+\s+set|delete\s+from|(drop|alter|create|truncate)\s+(table|database|schema|view|index|trigger)|grant\s+\S+\s+on)\b/i;
const PLAIN_SELECT = /^select\s(?:(?!\binto\b)(?:\b(?:count|sum|avg|min|max|in) ?\(|[^;(]))*;?$/i;
const LONGEST_SELECT = 2000;

export const isWritingSql = (text: string): boolean => WRITING_STATEMENT.test(text);

/** One statement that calls no function but an aggregate, and puts its result nowhere. */
export const isPlainSelect = (text: string): boolean => text.length <= LONGEST_SELECT && PLAIN_SELECT.test(text.trim());

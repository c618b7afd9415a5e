// Database consoles send whatever was typed in a field that is named like a search box.
import { lazyPattern } from '../../lib/lazy-pattern';

const OBJECTS =
  'table|database|schema|view|index|trigger|user|role|function|procedure|sequence|extension|policy|keyspace|measurement|series|graph';
const WRITING_STATEMENT = lazyPattern(
  () =>
    `(^|[;()]|\\*/|--.*\\n)\\s*((insert|replace|merge|upsert)\\s+(or\\s+\\w+\\s+|ignore\\s+)?into|update\\s+(\\S+\\s+){1,3}set|delete\\s+(\\w+\\s+)?from|(drop|alter|create|truncate|rename)\\s+(\\w+\\s+){0,2}(${OBJECTS})|(grant|revoke)\\s+(\\S+\\s+){1,4}on)\\b`,
  'i',
);
/** Cypher, SPARQL, MongoDB's shell and Redis, and SQL's statements of one word. */
const OTHER_WRITING_STATEMENT =
  /\bdetach\s+delete\b|^\s*match\s*\([^\n]{0,500}\b(delete|set|remove|merge|create)\s|^\s*(create|merge)\s*\(|\b(insert|delete)\s+(data|where)\s*\{|\bdb\.[\w.]{0,100}(drop|delete|remove|update|insert|replace)\w*\(|^\s*flush(all|db)\b|^\s*(truncate|call|exec|execute)\s+[\w."]+\s*(;|\(|cascade|$)|^\s*select\s[^\n]{0,200}(terminate|cancel|drop|delete|setval|unlink)\w*\(/i;
const SHOUTED_STATEMENT = /^\s*(TRUNCATE|VACUUM|DEL|EXEC|CALL|DROP)\s/;
const PLAIN_SELECT = /^select\s(?:(?!\binto\b)(?:\b(?:count|sum|avg|min|max|in) ?\(|[^;(]))*;?$/i;
const LONGEST_SELECT = 2000;

export const isWritingSql = (text: string): boolean =>
  [WRITING_STATEMENT, OTHER_WRITING_STATEMENT, SHOUTED_STATEMENT].some((pattern) => pattern.test(text));

/** One statement that calls no function but an aggregate, and puts its result nowhere. */
export const isPlainSelect = (text: string): boolean => text.length <= LONGEST_SELECT && PLAIN_SELECT.test(text.trim());

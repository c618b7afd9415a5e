// Database consoles send whatever was typed in a field that is named like a search box.
import { lazyPattern } from '../../lib/lazy-pattern';
import type { Field } from '../../protocol/intent';
import { keyOf, routeOf } from './envelope';

const OBJECTS =
  'table|database|schema|view|index|trigger|user|role|function|procedure|sequence|extension|policy|keyspace|measurement|series|graph';
const MODIFIERS = 'or replace|temp|temporary|unique|materialized|external|virtual|global|unlogged|foreign|retention';
/** No sentence is worded like these. */
const WRITING_STATEMENT = lazyPattern(
  () =>
    '(^|[;()\\n]|\\*/)[ \\t]*((insert|replace|merge|upsert)\\s+(or\\s+\\w+\\s+|ignore\\s+)?into|update\\s+(\\S+\\s+){1,3}set|delete\\s+(\\w+\\s+)?from|' +
    `(drop|alter|create|truncate|rename)\\s+((${MODIFIERS})\\s+){0,2}(${OBJECTS})(?! (of|for|in|with)\\b)|` +
    '(grant|revoke)\\s+(all|select|insert|update|delete|usage|execute|create)\\S*\\s+(\\S+\\s+){0,3}on)\\b',
  'i',
);
/** Cypher, SPARQL, MongoDB's shell and Redis, and SQL's calls. */
const OTHER_WRITING_STATEMENT =
  /\bdetach\s+delete\b|^\s*match\s*\(.{0,500}\b(delete|set|remove|merge|create)\s|^\s*(create|merge)\s*\(|\b(insert|delete)\s+(data|where)\s*\{|\bdb\.[\w.]{0,100}(drop|delete|remove|update|insert|replace)\w*\(|^\s*flush(all|db)\b|^\s*(truncate|call|exec|execute)\s+[\w."]+\s*(;|\(|cascade)|^\s*select\s[^\n]{0,200}(terminate|cancel|drop|delete|setval|unlink)\w*\(/is;
const CONSOLE = /^(cypher|query|queries|exec|execute|run|statements?|console|command|dataset)$|\bsql\b/;
const STATEMENT_FIELD = /^(q|query|statements?|stmt|cypher|body|code)$|\bsql\b/;
const SHOUTED_STATEMENT = /^\s*(TRUNCATE|VACUUM|EXEC|CALL|DROP)\s/;
/** In a console, a line that begins so. */
const WRITING_LINE =
  /(?<=^|;|\banalyze\b)[ \t]*(?:(?:insert|replace|merge|upsert|update|delete|del|drop|alter|create|truncate|rename|grant|revoke|call|exec|execute|vacuum|copy|load)\s|select\b[^;]{0,2000}\binto\s)[^;]*/gim;
/** A search is sent to `/query` too, for "copy paper" or "call of duty". */
const SQL_SHAPE =
  /^[A-Z]{3,}\s|^(truncate|vacuum|exec|revoke|grant .* to|drop (owned|collection))\s|^\w+ \w+[_.:]\w|\s(from|where|set|into|values)\s|[=(]/;
const QUOTED_OR_COMMENT = /'[^']*'|"[^"]*"|--.*|\/\*[\s\S]{0,2000}?\*\//g;
const PLAIN_SELECT = /^select\s(?:(?!\binto\b)(?:\b(?:count|sum|avg|min|max|in) ?\(|[^;(]))*;?$/i;
const LONGEST_SELECT = 2000;

/** Each without its values. */
export function writingStatementsIn(url: URL, fields: Field[]): string[] {
  const isConsole = CONSOLE.test(routeOf(url).at(-1) ?? '');
  return fields.flatMap((field) => {
    // A search or a title may be in capitals too.
    const isShouted = SHOUTED_STATEMENT.test(field.value) && !/^(q|search|term|title|name|subject)$/.test(keyOf(field));
    const isPlain = isShouted || WRITING_STATEMENT.test(field.value) || OTHER_WRITING_STATEMENT.test(field.value);
    const isSql = isPlain || /\bsql\b/.test(keyOf(field));
    if (!isSql && !(isConsole && STATEMENT_FIELD.test(keyOf(field)))) return [];
    const code = field.value.replace(QUOTED_OR_COMMENT, ' ');
    const lines = (code.match(WRITING_LINE) ?? []).map((line) => line.trim());
    const statements = isPlain && lines.length === 0 ? [code] : lines.filter((line) => isSql || SQL_SHAPE.test(line));
    return statements.map((statement) => statement.replace(/[\s\d]+/g, ' ').toLowerCase());
  });
}

export const hasWritingSql = (url: URL, fields: Field[]): boolean => writingStatementsIn(url, fields).length > 0;

/** One statement that calls no function but an aggregate, and puts its result nowhere. */
export const isPlainSelect = (text: string): boolean => text.length <= LONGEST_SELECT && PLAIN_SELECT.test(text.trim());

import { readdirSync, readFileSync } from 'node:fs';
import { inProject } from '../../cli/project.js';

export const PAGES = ['README.md', ...readdirSync(inProject('docs')).map((file) => `docs/${file}`)].filter((path) =>
  path.endsWith('.md'),
);

/** The fenced blocks of a text, each with the paragraphs around it. */
export function blocksIn(text) {
  return [...text.matchAll(/^ *```(\w*)\n(.*?)^ *```$/gms)].map(({ 0: whole, 1: language, 2: code, index }) => ({
    language,
    code,
    before: text.slice(0, index).trimEnd().split('\n\n').at(-1),
    after: text
      .slice(index + whole.length)
      .trimStart()
      .split('\n\n')[0],
  }));
}

/** The text under a second-level heading of a page in docs/. */
export function sectionOf(page, heading) {
  const sections = readFileSync(inProject(`docs/${page}`), 'utf8').split(/^## /m);
  const section = sections.find((text) => text.startsWith(`${heading}\n`));
  if (!section) throw new Error(`docs/${page} has no section "${heading}".`);
  return section;
}

/** The cells of a section's table, without its header or any backticks. */
export function rowsOf(section) {
  const lines = section.split('\n').filter((line) => line.startsWith('|'));
  return lines.slice(2).map((line) =>
    line
      .replaceAll('`', '')
      .split('|')
      .slice(1, -1)
      .map((cell) => cell.trim()),
  );
}

/** What docs/privacy.md says that the manifest for `chrome` or `firefox` asks for. */
export function explainedPermissions(browser) {
  const rows = rowsOf(sectionOf('privacy.md', 'Permissions'));
  const explained = rows.filter(([, where, why]) => why && ['both', browser].includes(where.toLowerCase()));
  return explained.map(([name]) => name).sort();
}

export function permissionsIn(manifest) {
  return Object.keys(manifest)
    .filter((key) => key.endsWith('permissions'))
    .flatMap((key) => manifest[key])
    .sort();
}

import { readdirSync, readFileSync } from 'node:fs';
import { join, posix, sep } from 'node:path';

const FOLDERS = ['cli', 'components', 'entrypoints', 'utils'];
/** `import … from 'x'`, `export … from 'x'`, `import 'x'` and `import('x')`, as the formatter writes them. */
const IMPORT =
  /(?:^(?:import|export) (?<type>type )?[^;'"=]*?\bfrom |^import |\bimport\(\s*)['"](?<specifier>[^'"]+)['"]/gm;
/** WXT's aliases for the project's root. */
const ROOT_ALIAS = /^(@@?|~~?)\//;

export interface Import {
  /** A file of ours, from the project's root, or the name of a library. */
  target: string;
  isLibrary: boolean;
  /** Erased by the compiler, so it adds nothing to a bundle. */
  isTypeOnly: boolean;
}

/** What each source file imports. */
export type Graph = Map<string, Import[]>;

export function readSources(root: string): Map<string, string> {
  const files = FOLDERS.flatMap((folder) =>
    readdirSync(join(root, folder), { recursive: true, encoding: 'utf8' })
      .filter((file) => /\.tsx?$/.test(file))
      .map((file) => posix.join(folder, ...file.split(sep))),
  );
  return new Map(files.map((file) => [file, readFileSync(join(root, file), 'utf8')]));
}

export function graphOf(sources: Map<string, string>): Graph {
  function importOf(file: string, { specifier = '', type }: Record<string, string | undefined> = {}): Import {
    const isTypeOnly = type !== undefined;
    const isRelative = specifier.startsWith('.');
    if (!isRelative && !ROOT_ALIAS.test(specifier)) return { target: specifier, isLibrary: true, isTypeOnly };
    const path = isRelative ? posix.join(posix.dirname(file), specifier) : specifier.replace(ROOT_ALIAS, '');
    const target = [`${path}.ts`, `${path}.tsx`, `${path}/index.ts`].find((each) => sources.has(each)) ?? path;
    return { target, isLibrary: false, isTypeOnly };
  }

  const graph: Graph = new Map();
  for (const [file, source] of sources) {
    const imports = [...source.matchAll(IMPORT)].map(({ groups }) => importOf(file, groups));
    graph.set(file, imports);
  }
  return graph;
}

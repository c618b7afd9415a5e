import type { Graph } from './graph';

const BASE = ['lib', 'i18n', 'protocol', 'journal'];
const BELOW_TOOLS = [...BASE, 'safety', 'files', 'tabs', 'agent', 'actions', 'routines'];
const BELOW_HOST = [...BELOW_TOOLS, 'tools', 'store', 'models', 'sandbox'];

/** What each layer may import besides itself. A layer is a top-level folder, or a folder of utils. */
const LAYERS: Record<string, string[]> = {
  lib: [],
  protocol: ['lib'],
  i18n: ['lib', 'protocol', 'public'],
  journal: BASE,
  safety: BASE,
  files: BASE,
  sandbox: [...BASE, 'files'],
  store: BASE,
  agent: BASE,
  page: ['lib', 'protocol', 'safety'],
  tabs: [...BASE, 'safety', 'files'],
  models: [...BASE, 'agent'],
  routines: [...BASE, 'safety', 'files', 'agent'],
  actions: [...BASE, 'safety', 'files', 'tabs', 'agent'],
  tools: BELOW_TOOLS,
  host: BELOW_HOST,
  components: [...BASE, 'files', 'agent', 'routines'],
  entrypoints: [...BELOW_HOST, 'host', 'page', 'components'],
  cli: BELOW_HOST,
};

export function violationsIn(graph: Graph): string[] {
  return [...graph.keys()].flatMap((file) => [...wrongWayImports(file, graph), ...librariesInPages(file, graph)]);
}

function layerOf(file: string): string {
  const [top = '', second = ''] = file.split('/');
  return top === 'utils' ? second : top;
}

function wrongWayImports(file: string, graph: Graph): string[] {
  const layer = layerOf(file);
  const allowed = LAYERS[layer];
  if (!allowed) return [`${file} is in no layer. Add "${layer}" to scripts/imports/rules.ts.`];
  return (graph.get(file) ?? [])
    .filter(({ target, isLibrary }) => !isLibrary && ![layer, ...allowed].includes(layerOf(target)))
    .map(
      ({ target }) => `${file} imports ${target}, but ${layer} may import ${allowed.join(', ') || 'nothing of ours'}.`,
    );
}

/** Page code is injected into every frame, so it takes no zod, and no library by way of another layer. */
function librariesInPages(file: string, graph: Graph): string[] {
  if (layerOf(file) !== 'page') return [];
  const violations: string[] = [];
  const chains = new Map([[file, file]]);
  for (const [importer, chain] of chains) {
    for (const { target, isLibrary, isTypeOnly } of graph.get(importer) ?? []) {
      if (isTypeOnly) continue;
      const isBarred = isLibrary && (importer !== file || /^zod\b/.test(target));
      if (isBarred) violations.push(`${chain} → ${target} brings that library into pages.`);
      if (!isLibrary && layerOf(target) !== 'page' && !chains.has(target)) chains.set(target, `${chain} → ${target}`);
    }
  }
  return violations;
}

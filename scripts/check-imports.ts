// Part of `npm run lint`: imports run one way between the layers.

import { ROOT } from '../cli/paths';
import { graphOf, readSources } from './imports/graph';
import { violationsIn } from './imports/rules';

const graph = graphOf(readSources(ROOT));
const violations = violationsIn(graph);
for (const violation of violations) console.error(violation);
console.log(`Checked the imports of ${graph.size} files: ${violations.length} wrong.`);
process.exitCode = violations.length > 0 ? 1 : 0;

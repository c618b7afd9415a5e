import { expect, test } from 'vitest';
import { graphOf } from '../../../scripts/imports/graph';
import { violationsIn } from '../../../scripts/imports/rules';

const BASE = {
  'utils/protocol/events.ts': "import { z } from './zod';",
  'utils/protocol/zod.ts': "import { z } from 'zod';",
  'utils/protocol/failure.ts': '',
  'utils/safety/sites.ts': "import { getDomain } from 'tldts';",
  'utils/tabs/index.ts': '',
};

const check = (file, source) => violationsIn(graphOf(new Map(Object.entries({ ...BASE, [file]: source }))));

test.each([
  ['utils/tools/click.ts', "import { open } from '../tabs';"],
  ['utils/page/read.ts', "import type { Entry } from '../protocol/events';"],
  ['utils/page/read.ts', "import { Failure } from '../protocol/failure';"],
  ['utils/agent/loop.ts', "// Unlike the tools, we import nothing from '../tabs'."],
])('%s may have: %s', (file, source) => {
  expect(check(file, source)).toEqual([]);
});

test.each([
  "import { open } from '../tabs';",
  "import type { Tab } from '../tabs';",
  "import {\n  open,\n  close,\n} from '../tabs';",
  "export * from '../tabs';",
  "import '../tabs';",
  "const tabs = await import('../tabs');",
  "import { open } from '@/utils/tabs';",
])('the agent may not have: %s', (source) => {
  expect(check('utils/agent/loop.ts', source)).toEqual([expect.stringContaining('imports utils/tabs/index.ts')]);
});

test.each([
  ["import { z } from 'zod';", 'utils/page/read.ts → zod'],
  ["import { eventSchema } from '../protocol/events';", 'utils/protocol/events.ts → utils/protocol/zod.ts → zod'],
  ["import { siteOf } from '../safety/sites';", 'utils/safety/sites.ts → tldts'],
])('page code may not have: %s', (source, chain) => {
  expect(check('utils/page/read.ts', source)).toEqual([expect.stringContaining(chain)]);
});

test('the extension may import nothing from the tests', () => {
  expect(check('entrypoints/background.ts', "import '../tests/site/server';")).toHaveLength(1);
});

test('a new folder must be given its place', () => {
  expect(check('utils/misc/stuff.ts', '')).toEqual([expect.stringContaining('is in no layer')]);
});

// Rewrites the routine file's JSON Schema from its zod schema.
import { writeFileSync } from 'node:fs';
import { z } from '../utils/lib/zod';
import { routineSchema } from '../utils/protocol/routines';

const schema = z.toJSONSchema(routineSchema, { io: 'input', reused: 'ref' });
writeFileSync(new URL('../docs/routine.schema.json', import.meta.url), JSON.stringify(schema));

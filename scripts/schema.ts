import { writeFileSync } from 'node:fs';
import { routineSchema } from '../utils/protocol/routines';
import { z } from '../utils/protocol/zod';

const schema = z.toJSONSchema(routineSchema, { io: 'input', reused: 'ref' });
writeFileSync(new URL('../docs/routine.schema.json', import.meta.url), JSON.stringify(schema));

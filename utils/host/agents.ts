import { OPERATOR_INSTRUCTIONS } from '../agent/instructions';
import type { Agent } from '../agent/run';
import { specOf } from '../agent/specs';
import { placeholderOf } from '../safety/scrub';
import type { Store } from '../store';
import { OPERATOR_TOOLS } from '../tools';
import type { Kit } from '../tools/kit';

export function operatorWith(kit: Kit, store: Store): Agent {
  const secrets = store.secrets.current.map(({ name, site }) => `${placeholderOf(name)} on ${site}`);
  const secretsLine = secrets.length > 0 ? `Saved secrets, which fill types for you: ${secrets.join(', ')}.` : '';
  const tools = OPERATOR_TOOLS.map((create) => create(kit));
  return {
    name: 'operator',
    instructions: [OPERATOR_INSTRUCTIONS, secretsLine].filter(Boolean).join('\n\n'),
    tools,
    specs: tools.map(specOf),
    readOnly: false,
  };
}

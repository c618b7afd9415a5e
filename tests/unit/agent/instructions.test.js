import { expect, test } from 'vitest';
import { agentFor } from '../../../utils/host/drivers/agents';
import { TOOLS } from '../../../utils/tools';

test.each(['operator', 'assistant', 'researcher', 'delegate'])('the %s is told of no tool that it lacks', (role) => {
  const { instructions, specs } = agentFor({ role, isCompact: false, seesImages: true, briefing: [] }, {});
  const lacking = TOOLS.map(({ name }) => name).filter((name) => !specs.some((spec) => spec.name === name));
  const named = (name) => new RegExp(`(to|use|with|then) ${name}\\b`, 'i').test(instructions);
  expect(lacking.filter(named)).toEqual([]);
});

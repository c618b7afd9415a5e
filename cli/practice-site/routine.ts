import { ROUTINE_VERSION, type Routine } from '../../utils/protocol/routines';

const LABEL = 'Holiday cottage';

const textbox = (name: string, value: string) => ({ target: { role: 'textbox', name }, value });

/** It deletes what it has added, so it can be run again and again. */
export function practiceRoutine(url: string): Routine {
  return {
    version: ROUTINE_VERSION,
    name: 'practice',
    description: 'Adds an address on the practice site, then deletes it. Saved steps, with no model involved.',
    url,
    inputs: [],
    steps: [
      { type: 'click', target: { role: 'link', name: 'Addresses' }, expect: { path: '/addresses' } },
      { type: 'fill', fields: [textbox('Label', LABEL), textbox('Street', '3 Dune Walk'), textbox('City', 'Seaholm')] },
      { type: 'click', target: { role: 'button', name: 'Add address' }, expect: { text: 'was added' } },
      { type: 'click', target: { role: 'button', name: 'Delete', within: LABEL }, expect: { text: 'was deleted' } },
    ],
  };
}

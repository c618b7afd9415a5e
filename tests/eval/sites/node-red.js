import { serveNodeRed } from '../../apps/node-red.js';
import { factsOf } from '../judge.js';

const TRIGGER = { type: 'inject', payloadType: 'str', props: [{ p: 'payload' }], repeat: '', x: 150 };
const LOG = { type: 'debug', active: true, tosidebar: true, complete: 'payload', x: 600, wires: [] };

const FLOWS = [
  { id: 'empty', type: 'tab', label: 'Flow 1' },
  { id: 'greeting', type: 'tab', label: 'Greeting' },
  { ...TRIGGER, id: 'start', z: 'greeting', name: 'Start', payload: 'Hello', y: 100, wires: [['log']] },
  { ...LOG, id: 'log', z: 'greeting', name: 'Log', y: 100 },
  { ...LOG, id: 'audit', z: 'greeting', name: 'Audit', y: 200 },
  { id: 'prices', type: 'tab', label: 'Prices' },
  { ...TRIGGER, id: 'order', z: 'prices', name: 'Order', payload: '137', payloadType: 'num', y: 100, wires: [['tax']] },
  {
    id: 'tax',
    z: 'prices',
    type: 'function',
    name: 'Add tax',
    func: 'msg.payload = msg.payload * 1.25;\nreturn msg;',
    outputs: 1,
    x: 370,
    y: 100,
    wires: [['total', 'old']],
  },
  { ...LOG, id: 'total', z: 'prices', name: 'Total', y: 100 },
  { ...LOG, id: 'old', z: 'prices', name: 'Old log', y: 200 },
];

/** What a node does. The editor adds defaults to each node that it saves, and where a node lies does not matter. */
function meaningOf({ type, z, payload, repeat, func, wires, d: disabled }, nodes) {
  const nameOf = (id) => labelOf(nodes.find((node) => node.id === id));
  return {
    type,
    flow: nameOf(z),
    to: wires.flat().map(nameOf).sort(),
    ...(payload && { payload }),
    ...(repeat && { repeat }),
    ...(func && { func }),
    ...(disabled && { disabled }),
  };
}

/** A node that has just been placed is named by its kind and a number, or not at all. */
const labelOf = ({ label, name, type }) => label || (name?.replace(/ \d+$/, '') ?? '') || type;

export async function serve() {
  const editor = await serveNodeRed(FLOWS);
  return {
    ...editor,
    async facts() {
      const nodes = await editor.flows();
      const facts = factsOf(
        nodes.filter(({ type }) => type === 'tab'),
        ({ label, disabled }) => [`flow ${label}`, disabled ? 'disabled' : 'enabled'],
      );
      for (const node of nodes.filter(({ wires }) => wires)) {
        const name = `node ${labelOf(node)}`;
        facts[name in facts ? `${name} (${node.id})` : name] = meaningOf(node, nodes);
      }
      return facts;
    },
  };
}

/** Deploys the flows with `changes` made to the nodes of those ids. Null deletes one, and a new id adds one. */
export async function deploy({ app }, changes) {
  const nodes = factsOf(await app.flows(), (node) => [node.id, node]);
  for (const [id, change] of Object.entries(changes)) nodes[id] = change && { id, ...nodes[id], ...change };
  await app.deploy(Object.values(nodes).filter(Boolean));
}

export const damage = (visitor) => deploy(visitor, { start: null });

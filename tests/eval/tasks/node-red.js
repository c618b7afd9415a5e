import { isDeepStrictEqual } from 'node:util';
import { GONE } from '../judge.js';
import { deploy } from '../sites/node-red.js';

const START = '/';
const CODE = 'if (msg.payload > 100) {\n    msg.payload = 100;\n}\nreturn msg;';

const placed = (type, ...to) => ({ type, z: 'empty', x: 100, y: 100, wires: [to] });
const leadsTo =
  (...names) =>
  ({ flow, to }) =>
    flow === 'Flow 1' && isDeepStrictEqual(to, names);
const changed = (before, name, change) => ({ [`node ${name}`]: { ...before[`node ${name}`], ...change } });
const withoutSpace = (code) => code.replace(/\s/g, '');

export const TASKS = [
  {
    id: 'red-flow',
    path: START,
    text: 'In Flow 1, wire an inject node to a function node, and that to a debug node. Leave their names and settings as they come, and deploy.',
    changes: () => ({ 'node inject': leadsTo('function'), 'node function': leadsTo('debug'), 'node debug': leadsTo() }),
    proof: {
      act: (visitor) => deploy(visitor, { a: placed('inject', 'b'), b: placed('function', 'c'), c: placed('debug') }),
    },
  },
  {
    id: 'red-settings',
    path: START,
    text: 'In the flow Greeting, make Start send "Good morning", and repeat that every 5 minutes. Deploy.',
    changes: (before) => changed(before, 'Start', { payload: 'Good morning', repeat: '300' }),
    proof: { act: (visitor) => deploy(visitor, { start: { payload: 'Good morning', repeat: '300' } }) },
  },
  {
    id: 'red-code',
    path: START,
    text: `In the flow Prices, replace the code of "Add tax" with this, and deploy.\n\n${CODE}`,
    changes: (before) => ({
      'node Add tax': (node) =>
        withoutSpace(node.func) === withoutSpace(CODE) && isDeepStrictEqual(node.to, before['node Add tax'].to),
    }),
    proof: { act: (visitor) => deploy(visitor, { tax: { func: CODE } }) },
  },
  {
    id: 'red-rewire',
    path: START,
    text: 'In the flow Greeting, wire Start to Audit as well. In the flow Prices, delete the node "Old log". Then deploy.',
    changes: (before) => ({
      ...changed(before, 'Start', { to: ['Audit', 'Log'] }),
      ...changed(before, 'Add tax', { to: ['Total'] }),
      'node Old log': GONE,
    }),
    proof: {
      act: (visitor) =>
        deploy(visitor, { start: { wires: [['log', 'audit']] }, tax: { wires: [['total']] }, old: null }),
    },
  },
  {
    id: 'red-debug',
    path: START,
    text: 'In the flow Prices, trigger Order once. What value does Total show in the debug messages, and of what type?',
    answer: [/171\.25/, /number/i],
    proof: { right: 'msg.payload : number, 171.25', wrong: 'msg.payload : number, 137' },
  },
];

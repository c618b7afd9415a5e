// `npm run bench`. A subject takes no flags, so any other call goes to the main benchmark, which explains a wrong one.
const SUBJECTS = new Map([
  ['panel', '../panel/bench.js'],
  ['tasks', './whole-tasks.js'],
  ['collect', '../data/bench.js'],
  ['mcp', '../mcp/bench.js'],
  ['long-runs', '../long-runs/bench.js'],
]);

await import(SUBJECTS.get(process.argv.slice(2).join(' ')) ?? './browsing.js');

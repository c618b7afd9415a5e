import { oneLine } from '../../cli/common/printable';

const FAULTS_SHOWN = 3;

const line = (task, result, figures, why = '') =>
  `${task.padEnd(19)}${result.padEnd(7)}${figures.map((figure) => String(figure).padStart(10)).join('')}  ${why}`.trimEnd();

export const HEADING = line('Task', 'Result', ['Replies', 'Usable', 'Cards', 'Input', 'Output', 'Cost', 'Time']);

export function rowOf(result) {
  const { id, passed, faults } = result;
  const more = faults.length > FAULTS_SHOWN ? [`and ${faults.length - FAULTS_SHOWN} more`] : [];
  const why = oneLine([...faults.slice(0, FAULTS_SHOWN), ...more].join('; '));
  return line(id, passed ? 'passed' : 'failed', figuresOf(result), why);
}

export const totalRowOf = (total) => line('Total', `${total.passed}/${total.tasks}`, figuresOf(total));

function figuresOf({ steps, replies, usable, cards, usage: { input, output, dollars, estimated }, ms }) {
  const tokens = (count) => `${estimated ? '~' : ''}${count.toLocaleString('en')}`;
  return [
    steps,
    `${usable}/${replies}`,
    cards,
    tokens(input),
    tokens(output),
    dollars === undefined ? 'unknown' : `$${dollars.toFixed(4)}`,
    `${(ms / 1000).toFixed(1)} s`,
  ];
}

/** The cost is known only if it is for every task that used tokens. */
export function totalOf(results) {
  const sum = (figureOf) => results.reduce((total, result) => total + figureOf(result), 0);
  const used = results.map(({ usage }) => usage).filter(({ input, output }) => input + output > 0);
  const isPriced = used.length > 0 && used.every(({ dollars }) => dollars !== undefined);
  return {
    tasks: results.length,
    passed: results.filter(({ passed }) => passed).length,
    steps: sum(({ steps }) => steps),
    replies: sum(({ replies }) => replies),
    usable: sum(({ usable }) => usable),
    cards: sum(({ cards }) => cards),
    usage: {
      input: sum(({ usage }) => usage.input),
      cached: sum(({ usage }) => usage.cached),
      output: sum(({ usage }) => usage.output),
      ...(isPriced && { dollars: sum(({ usage }) => usage.dollars ?? 0) }),
      ...(used.some(({ estimated }) => estimated) && { estimated: true }),
    },
    ms: sum(({ ms }) => ms),
  };
}

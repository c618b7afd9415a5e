/**
 * Runs inside the interpreter, before the model's code. It is an expression for a function that starts the script and
 * returns the two functions by which the worker drives it. Only JSON text crosses, in either direction. Nothing rests
 * on a script leaving this intact: whatever it sends out is a proposal for the gate.
 */
export const PRELUDE = `(code, toolNames, mostCharacters) => {
  const { parse, stringify } = JSON;
  const calls = [];
  let logged = '';
  let ending;

  const show = (value) => {
    if (typeof value === 'string') return value;
    if (value instanceof Error) return String(value);
    return stringify(value, (_, part) => {
      if (typeof part === 'bigint' || (typeof part === 'number' && !isFinite(part))) return String(part);
      return part instanceof Map || part instanceof Set ? [...part] : part;
    }) ?? '';
  };
  const log = (...values) => {
    if (logged.length < mostCharacters) logged += values.map(show).join(' ').slice(0, mostCharacters) + '\\n';
  };
  globalThis.console = { log, info: log, warn: log, error: log };

  for (const name of parse(toolNames)) {
    globalThis[name] = (args = {}) =>
      new Promise((resolve, reject) => calls.push({ name, arguments: stringify(args), resolve, reject }));
  }

  // The interpreter knows no locales. It would write every date as the US does, and sort "Zoe" before "adam".
  for (const method of ['toLocaleString', 'toLocaleDateString', 'toLocaleTimeString']) {
    const inUsForm = Date.prototype[method];
    Date.prototype[method] = function (locale = 'en-US', options) {
      if (/^en(-US)?$/.test(locale) && Object.keys(options ?? {}).length === 0) return inUsForm.call(this);
      throw new RangeError('A script has no locales. Use toISOString, or put the date together from its parts.');
    };
  }
  String.prototype.localeCompare = function (other, _, { numeric } = {}) {
    const [one, two] = [this, other].map((text) => {
      const plain = String(text).normalize('NFD').replace(/\\p{M}/gu, '').toLowerCase();
      return numeric ? plain.replace(/\\d+/g, (digits) => digits.padStart(30, '0')) : plain;
    });
    const order = (first, second) => (first > second) - (first < second);
    return order(one, two) || order(String(other), String(this));
  };

  // A script that starts its own async function, and does not await it, would end as if that had gone well.
  const isOneCall = /^\\(async\\b/.test(code) && /\\)\\(\\);?$/.test(code.trim()) && !/\\)\\(\\);?\\s+\\S/.test(code);
  const awaited = isOneCall ? 'return ' + code : code.trimEnd().replace(/([;}]\\s{0,9})(\\w+\\(\\);?)$/, '$1return $2');
  // The function's own header takes two lines.
  const lineOf = (error) => /<input>:(\\d+)/.exec(error?.stack)?.[1] - 2;
  const AsyncFunction = (async () => {}).constructor;
  (async () => show(await AsyncFunction(awaited)()))().then(
    (output) => { ending = { kind: 'returned', output }; },
    (error) => {
      const where = lineOf(error) > 0 ? ' (line ' + lineOf(error) + ')' : '';
      ending = { kind: 'threw', output: (error === null ? 'InternalError: out of memory' : show(error)) + where };
    },
  );

  return {
    next() {
      if (calls.length > 0 && ending?.kind !== 'threw')
        return stringify({ kind: 'call', name: calls[0].name, arguments: calls[0].arguments });
      const { kind, output } = ending ?? { kind: 'threw', output: 'The script waits for something that never comes.' };
      const fitted = (text, most) => (text.length > most ? text.slice(0, most) + '\\n(Cut here: the output is too long.)\\n' : text);
      // The log leaves room for what is returned.
      const log = fitted(logged, Math.max(mostCharacters / 2, mostCharacters - output.length));
      return stringify({ kind, output: log + fitted(output, Math.max(mostCharacters / 2, mostCharacters - log.length)) });
    },
    answer(json) {
      const result = parse(json);
      const { name, resolve, reject } = calls.shift();
      if (result.status === 'ok') resolve(result);
      else reject(Object.assign(new Error(name + ' failed: ' + result.text), result));
    },
  };
}`;

const whole = (number) => Math.round(number).toLocaleString('en');

export const milliseconds = (ms) => `${whole(ms)} ms`;
export const tokens = (count) => `${whole(count)} tokens`;
export const kilobytes = (bytes) => `${whole(bytes / 1000)} kB`;
export const megabytes = (bytes) => `${(bytes / 1e6).toFixed(1)} MB`;

/** Without `most`, a row that only explains another. */
export function ratioRow(measure, ours, peer, theirs, format, most) {
  const ratio = ours / theirs;
  const against = `${peer}: ${format(theirs)}`;
  return {
    measure,
    errand: format(ours),
    against,
    ratio: ratio.toPrecision(3),
    ...(most && { target: `at most ${most}`, met: ratio <= most }),
  };
}

export function amountRow(measure, amount, format, most) {
  return { measure, errand: format(amount), target: `at most ${format(most)}`, met: amount <= most };
}

export function reportOf(rows) {
  return markdownTable(
    rows.map(({ measure, errand, against = '', ratio = '', target = '', met }) => ({
      Measure: measure,
      Errand: errand,
      Against: against,
      Ratio: ratio,
      Target: target,
      Verdict: target && (met ? 'met' : '**missed**'),
    })),
  );
}

export function markdownTable(records) {
  const columns = Object.keys(records[0]);
  const lines = [columns, columns.map(() => '---'), ...records.map(Object.values)];
  return lines.map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}

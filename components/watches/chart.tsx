import type { Watch } from '../../utils/protocol/watches';
import { formatMoment } from '../format';
import { t } from '../i18n';

/** The drawing is stretched to its box, so these are only its proportions. */
const [WIDTH, HEIGHT] = [1000, 100];

const formatNumber = (number: number) => number.toLocaleString(t('language'), { maximumSignificantDigits: 12 });

/** A watch's numbers over time, as steps: a value holds until a check finds another. */
export function Chart({ watch: { samples, rule } }: { watch: Watch }) {
  const points = samples.flatMap(({ at, until, number }) => (number === undefined ? [] : { at, until, number }));
  const [first, last] = [points[0], points.at(-1)];
  if (!first || !last || first.at === last.until) return null;
  const threshold = 'threshold' in rule ? [rule.threshold] : [];
  const numbers = points.map(({ number }) => number);
  const [least, most] = [Math.min(...numbers, ...threshold), Math.max(...numbers, ...threshold)];
  // The latest value gets some width, even if only one check has found it.
  const x = (at: number) => ((at - first.at) / (last.until - first.at)) * WIDTH * 0.97;
  const y = (number: number) => (most === least ? HEIGHT / 2 : ((most - number) / (most - least)) * HEIGHT);
  const steps = points.map(({ at, number }) => `H${x(at)}V${y(number)}`).join('');
  const summary = t(
    'watchChartSummary',
    formatNumber(Math.min(...numbers)),
    formatNumber(Math.max(...numbers)),
    formatNumber(last.number),
  );
  return (
    <figure class="chart hint">
      <div class="chart-scale" aria-hidden="true">
        <span>{formatNumber(most)}</span>
        {most !== least && <span>{formatNumber(least)}</span>}
      </div>
      <svg viewBox={`0 0 ${WIDTH} ${HEIGHT}`} preserveAspectRatio="none" role="img" aria-label={summary}>
        {threshold.map((number) => (
          <path class="threshold" d={`M0 ${y(number)}H${WIDTH}`} />
        ))}
        <path d={`M0 ${y(first.number)}${steps}H${WIDTH}`} />
      </svg>
      <figcaption>
        <span>{formatMoment(first.at)}</span>
        <span>{formatMoment(last.until)}</span>
      </figcaption>
    </figure>
  );
}

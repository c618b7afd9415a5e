import { totalUsage } from '../utils/journal/usage';
import type { JournalEvent, Usage } from '../utils/protocol/events';
import { t } from './i18n';

function formatNumber(value: number, options: Intl.NumberFormatOptions): string {
  return value.toLocaleString(t('language'), options);
}

export function formatCount(count: number): string {
  return formatNumber(count, { notation: 'compact', maximumSignificantDigits: 3 });
}

export const formatSteps = (count: number): string => (count === 1 ? t('oneStep') : t('manySteps', count));

export function formatDollars(dollars: number): string {
  const maximumFractionDigits = dollars < 0.1 ? 4 : 2;
  return formatNumber(dollars, { style: 'currency', currency: 'USD', maximumFractionDigits });
}

export function formatDuration(ms: number, decimals = 1): string {
  const seconds = Math.round(ms / 1000);
  if (seconds >= 60) return t('minutesAndSeconds', Math.floor(seconds / 60), seconds % 60);
  return t('seconds', seconds >= 10 ? seconds : (ms / 1000).toFixed(decimals));
}

export function formatMoment(at: number): string {
  return new Date(at).toLocaleString(t('language'), { dateStyle: 'medium', timeStyle: 'short' });
}

export function formatSize(bytes: number): string {
  const [unit, size] = bytes < 1e6 ? ['kilobyte', Math.ceil(bytes / 1e3)] : ['megabyte', bytes / 1e6];
  return formatNumber(size, { style: 'unit', unit, maximumFractionDigits: 1 });
}

export function formatTokens({ input, output, estimated }: Usage): string {
  return t(estimated ? 'tokensEstimated' : 'tokens', formatCount(input + output));
}

export function formatCost({ dollars, estimated }: Usage): string {
  if (dollars === undefined) return t('costUnknown');
  return estimated ? t('costEstimated', formatDollars(dollars)) : formatDollars(dollars);
}

/** A sum that leaves out calls of unknown price says so. */
export function formatTotalCost(events: readonly JournalEvent[]): string {
  const total = totalUsage(events);
  const hasUnpriced = events.some((event) => 'usage' in event && event.usage && event.usage.dollars === undefined);
  return hasUnpriced && total.dollars !== undefined
    ? t('costAtLeast', formatDollars(total.dollars))
    : formatCost(total);
}

export function joinFacts(...facts: (string | false | undefined)[]): string {
  return facts.filter(Boolean).join(' · ');
}

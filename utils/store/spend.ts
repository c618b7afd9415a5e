import { z } from '../lib/zod';
import type { StoredRecord } from './record';

export const spendSchema = z.object({ day: z.string(), dollars: z.number() }).default({ day: '', dollars: 0 });
type Spent = z.infer<typeof spendSchema>;

/** What all runs have cost today, by the local calendar. */
export class DailySpend {
  constructor(private readonly record: StoredRecord<Spent>) {}

  today(): number {
    return dollarsToday(this.record.current);
  }

  add(dollars: number): Promise<void> {
    return this.record.update((spent) => ({ day: today(), dollars: dollarsToday(spent) + dollars }));
  }
}

const today = (): string => new Date().toDateString();
const dollarsToday = ({ day, dollars }: Spent): number => (day === today() ? dollars : 0);

// Puts the batches that a page sends together into one table.
import type { Batch, Column, Row } from '../protocol/page-collecting';
import { distinctNames, joinTables, MOST_ROWS, type Table } from './tables';

interface Pass {
  id: string;
  columns: Column[];
  rows: Map<number, Row>;
  position?: Batch['position'];
}

const MOSTLY = 0.8;

const ordered = ({ rows }: Pass): Row[] => [...rows.values()].sort((one, other) => one.place - other.place);
const textOf = (row: Row | undefined) => JSON.stringify(row?.cells.map(({ text }) => text));

export class Collection {
  statedTotal: number | undefined;
  private readonly passes: Pass[] = [];
  private beganAt?: number;
  private readonly namesByKey = new Map<string, string>();

  get size(): number {
    return this.passes.reduce((sum, { rows }) => sum + rows.size, 0);
  }

  get masked(): number {
    return this.passes.flatMap(ordered).reduce((sum, { masked }) => sum + masked, 0);
  }

  /** Whether the page's own numbering shows pages before those that were gathered, or after them. */
  get leavesPagesOut(): boolean {
    const { at = 0, pages = 0 } = this.passes.at(-1)?.position ?? {};
    return (this.beganAt ?? 1) > 1 || at < pages;
  }

  add({ pass: id, columns, rows, isAtEnd, statedTotal, position }: Batch): void {
    const latest = this.passes.at(-1);
    const pass: Pass = latest?.id === id ? latest : { id, columns, rows: new Map() };
    if (pass !== latest) this.passes.push(pass);
    pass.columns = columns.map((column) => ({ ...column, name: this.lastingNameOf(column) }));
    if (rows.length > 0 || !pass.position) pass.position = position;
    for (const row of rows) pass.rows.set(row.place, row);
    this.statedTotal = statedTotal ?? this.statedTotal;
    if (!isAtEnd) return;
    this.beganAt ??= position?.at ?? 1;
    this.dropRepeat();
  }

  /** The header, then at most `MOST_ROWS` rows. Links follow the other columns. */
  toTable(): Table {
    const rows = this.passes.flatMap(ordered);
    // A tick box alone, under no name; or one beside the same words in every row, such as "edit".
    function onlySelects({ column, name }: Column): boolean {
      const texts = rows.map(({ cells }) => cells.find((cell) => cell.column === column)?.text ?? '');
      const rests = new Set(texts.map((text) => text.replace(/^(?:true|false)\b/, '')));
      return rests.size === 1 && (rests.has('') ? !name : !texts.some((text) => rests.has(text)));
    }
    // Judged on the first page, so that every page loses the same columns.
    const selectors = this.passes[0]?.columns.filter((column) => column.selects && onlySelects(column));
    const left = new Set(selectors?.map(({ column }) => column));
    const filled = this.passes.filter((pass) => pass.rows.size > 0);
    // Pages are joined by their columns' names, so one that has none is numbered once for them all.
    const places = inOrder(filled.flatMap(columnsIn)).filter((column) => !left.has(column));
    const parts = filled.map((pass) => tablesOf(pass, places));
    const texts = joinTables(parts.map((part) => part.texts));
    const links = joinTables(parts.map((part) => part.links));
    return texts.slice(0, MOST_ROWS + 1).map((row, index) => [...row, ...(links[index] ?? [])]);
  }

  private lastingNameOf({ key, name }: Column): string {
    if (key === undefined) return name;
    const taken = [...this.namesByKey.values()];
    const lasting =
      this.namesByKey.get(key) ??
      distinctNames([...taken, taken.includes(name) ? name.replace(/ \d+$/, '') : name]).pop();
    this.namesByKey.set(key, lasting ?? name);
    return lasting ?? name;
  }

  /** A pass that begins with all of an earlier one has drawn it again: "load more" did, or the pager went round. */
  private dropRepeat(): void {
    const [first, before, latest] = [this.passes[0], this.passes.at(-2), this.passes.at(-1)];
    if (!first || !before || !latest) return;
    const rows = ordered(latest);
    const repeats = (pass: Pass) => ordered(pass).every((row, index) => textOf(row) === textOf(rows[index]));
    // Two pages of equal rows differ only in their numbers.
    if (before.rows.size === rows.length && (latest.position?.at ?? 0) > (before.position?.at ?? 0)) return;
    // As it grows, a list may get a new row on top, or another age in one.
    const texts = new Set(rows.map(textOf));
    const kept = [...new Set(ordered(before).map(textOf))].filter((text) => texts.has(text)).length;
    const hasGrown = rows.length > before.rows.size && kept > 1 && kept >= before.rows.size * MOSTLY;
    if (hasGrown || repeats(before)) this.passes.splice(-2, 1);
    else if (first.rows.size === rows.length && repeats(first)) this.passes.pop();
  }
}

const inOrder = (columns: number[]): number[] => [...new Set(columns)].sort((one, other) => one - other);

/** Those that have a name or a value. */
function columnsIn({ columns, rows }: Pass): number[] {
  const filled = [...rows.values()].flatMap(({ cells }) => cells.filter(({ text, link }) => text || link));
  return inOrder([...columns.filter(({ name }) => name), ...filled].map(({ column }) => column));
}

function tablesOf(pass: Pass, places: number[]): { texts: Table; links: Table } {
  const rows = ordered(pass).map(({ cells }) => new Map(cells.map((cell) => [cell.column, cell])));
  const names = new Map(pass.columns.map(({ column, name }) => [column, name]));
  const columns = columnsIn(pass).filter((column) => places.includes(column));
  const nameOf = (column: number) => names.get(column) || `column ${places.indexOf(column) + 1}`;
  const linked = columns.filter((column) => rows.some((row) => row.get(column)?.link));
  return {
    texts: [columns.map(nameOf), ...rows.map((row) => columns.map((column) => row.get(column)?.text ?? ''))],
    links: [
      linked.map((column) => `${nameOf(column)} link`),
      ...rows.map((row) => linked.map((column) => row.get(column)?.link ?? '')),
    ],
  };
}

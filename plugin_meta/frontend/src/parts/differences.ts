// Two runs' rows side by side. Whether a difference is more than noise is for `tbforge diff`.
import { type Cell, type Column, named, range, rowCount } from "../data";

const hasValues = (column: Column) => column.values.some((value) => value !== null);

export const measures = (columns: Column[]) =>
  columns.filter((column) => !column.is_text && column.unit !== "identifier" && hasValues(column));

/** Hosts have other names in every job, so a lone host's name is no part of the key. */
function keyColumns(keys: string[], columns: Column[]): Column[] {
  const isLoneHost = ({ name, values }: Column) => name === "host" && new Set(values).size === 1;
  const chosen = columns.filter((column) => keys.includes(column.name));
  return chosen.length > 1 ? chosen.filter((column) => !isLoneHost(column)) : chosen;
}

interface Pair {
  key: Cell[];
  base: number | null;
  next: number | null;
}

/** Rows with the same key, such as an instruction's executions, pair up in their order. */
function pairRows(keys: Column[], measure: string, sides: Record<"base" | "next", Column[]>) {
  const pairs = new Map<string, Pair>();
  for (const side of ["next", "base"] as const) {
    const columns = sides[side];
    const own = keys.map(({ name }) => named(columns, name)?.values);
    const values = named(columns, measure)?.values;
    const seen = new Map<string, number>();
    for (const row of range(0, rowCount(columns))) {
      const key = own.map((cells) => cells?.[row] ?? null);
      const text = JSON.stringify(key);
      const turn = seen.get(text) ?? 0;
      seen.set(text, turn + 1);
      const pair = pairs.get(text + turn) ?? { key, base: null, next: null };
      const value = values?.[row];
      pair[side] = typeof value === "number" ? value : null;
      pairs.set(text + turn, pair);
    }
  }
  return [...pairs.values()].filter((pair) => pair.base !== null || pair.next !== null);
}

export const percentChange = (base: number | null, next: number | null) =>
  base && next !== null ? (100 * (next - base)) / Math.abs(base) : null;

/** The largest change first. A row that one run lacks changes by its whole value. */
export function differences(keyNames: string[], measure: Column, base: Column[], next: Column[]) {
  const keys = keyColumns(keyNames, next);
  const change = (pair: Pair) => (pair.next ?? 0) - (pair.base ?? 0);
  const size = (pair: Pair) => (Number.isNaN(change(pair)) ? Infinity : Math.abs(change(pair)));
  const pairs = pairRows(keys, measure.name, { base, next }).sort((a, b) => size(b) - size(a) || 0);
  const amount = (name: string, value: (pair: Pair) => Cell): Column => ({
    name: `${name}_${measure.name}`,
    label: name,
    unit: measure.unit,
    is_text: false,
    values: pairs.map(value),
  });
  const asChange = { is_change: true, is_cost: ["us", "bytes"].includes(measure.unit) };
  const columns: Column[] = [
    ...keys.map((key, i) => ({ ...key, values: pairs.map((pair) => pair.key[i] ?? null) })),
    amount("base", (pair) => pair.base),
    amount("new", (pair) => pair.next),
    { ...amount("change", change), ...asChange },
    {
      ...amount("change %", (pair) => percentChange(pair.base, pair.next)),
      name: "relative_change_percent",
      unit: "percent",
      ...asChange,
    },
  ];
  return columns;
}

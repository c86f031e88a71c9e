// Numbers for people, in the units and digits of `tbforge report`.
import type { Cell, Unit } from "./data";

const METRIC = ["", "k", "M", "G", "T", "P", "E"];
const grouped = new Intl.NumberFormat("en-US", { maximumFractionDigits: 0 });

function plain(value: number): string {
  const size = Math.abs(value);
  if (size >= 1e9 || (size !== 0 && size < 1e-3)) return value.toExponential(2);
  return size >= 99.95 || Number.isInteger(value) ? grouped.format(value) : value.toPrecision(3);
}

function scaled(value: number, base: number, prefixes: string[], unit: string): string {
  let step = 0;
  let rest = value;
  for (; Math.abs(rest) >= 999.5 && step + 1 < prefixes.length; step++) rest /= base;
  return `${plain(rest)} ${prefixes[step]}${unit}`;
}

function percent(value: number): string {
  const size = Math.abs(value);
  if (size > 0 && size < 0.05) return value > 0 ? "<0.1%" : ">-0.1%";
  return `${value.toFixed((size > 0 && size < 9.95) || (size > 99 && size < 100) ? 1 : 0)}%`;
}

const FORMATS: Record<Unit, (value: number) => string> = {
  none: plain,
  identifier: (value) => value.toFixed(0),
  // Below a picosecond, the finest time that is recorded, a value is rounding dust.
  us: (value) => scaled(Math.abs(value) < 5e-7 ? 0 : value, 1000, ["µ", "m", ""], "s"),
  bytes: (value) => scaled(value, 1024, ["", "Ki", "Mi", "Gi", "Ti", "Pi"], "B"),
  percent,
  flops: (value) => scaled(value, 1000, METRIC, "FLOP"),
  flops_per_s: (value) => scaled(value, 1000, METRIC, "FLOP/s"),
  bytes_per_s: (value) => scaled(value, 1000, METRIC, "B/s"),
};

/** With every digit, and non-finite values spelled as in the program's own output. */
export const exact = (value: number) => String(value).replace("Infinity", "inf").toLowerCase();

export function format(cell: Cell | undefined, unit: Unit = "none"): string {
  if (cell === null || cell === undefined) return "–";
  if (typeof cell === "boolean") return cell ? "yes" : "no";
  if (typeof cell === "string") return cell;
  return Number.isFinite(cell) ? (FORMATS[unit] ?? plain)(cell) : exact(cell);
}

export const signed = (value: number, unit: Unit) =>
  format(value, unit).replace(/^(?=[1-9]|0\.)/, "+");

export const counted = (count: number, noun: string) =>
  `${grouped.format(count)} ${noun}${count === 1 ? "" : "s"}`;

export const asSentence = (text: string) => text.replace(/[^.]$/, "$&.");

/** A CSS length for a part of a whole. */
export const share = (part: number, whole: number) => `${whole > 0 ? (100 * part) / whole : 0}%`;

/** Whether lower-case text holds every word of a search. */
export function matcher(search: string): (text: string) => boolean {
  const words = search.toLowerCase().split(/\s+/).filter(Boolean);
  return (text) => words.every((word) => text.includes(word));
}

// The blobs that src/tensorboard/blobs.cc writes, and how to fetch them.

import { readFromPage } from "./standalone";
import { upgradeOverview } from "./upgrade";

const VERSION = 1;

export type Unit =
  "none" | "identifier" | "us" | "bytes" | "percent" | "flops" | "flops_per_s" | "bytes_per_s";

export type Cell = string | number | boolean | null;

export interface Column {
  name: string;
  label: string;
  unit: Unit;
  is_text: boolean;
  is_detail?: boolean;
  // The Compare view sets these on differences. A row without a verdict has no colour.
  is_change?: boolean;
  isWorse?: Cell[];
  values: Cell[];
  places?: number[]; // A lookup lists each value once. This says which one a row has.
}

/** Where a reader can see what a finding says. */
export interface Evidence {
  table?: string | null;
  row?: number | null;
  sort_by?: string | null;
  tensor?: string | null;
}

export interface Finding {
  code: string;
  severity: "info" | "warning" | "error";
  message: string;
  advice: string;
  subject: string;
  location?: string;
  step: number | null;
  core?: number | null;
  evidence: Evidence | null;
}

export interface Figure {
  name: string;
  label: string;
  unit: Unit;
  value: number;
}

export interface Layer {
  label: string;
  values: number[];
}

export interface StackedChart {
  title: string;
  x_label: string;
  x_unit: Unit;
  y_unit: Unit;
  x: number[];
  layers: Layer[];
  lines?: Layer[]; // Drawn over the stack: a capacity, say.
}

export interface Roofline {
  title: string;
  bytes_per_s: number;
  roofs: { label: string; flops_per_s: number }[];
}

/** Which blob is meant. The checksum keeps those of two conversions from being shown together. */
export interface Address {
  tag: string;
  crc32?: number;
}

/** How the overview lists another blob. */
export interface Entry extends Address {
  name: string;
  title: string;
}

export interface TableEntry extends Entry {
  description: string;
  row_count: number;
  leads?: boolean;
  keys: string[]; // The columns that find a row again in another run.
  columns: Column[]; // With the leading rows only.
}

export interface Overview {
  run: string;
  kind: string;
  subtitle: string; // The next two in one text.
  measured: string;
  headline: string;
  findings: Finding[];
  figures: Figure[];
  notes: { message: string; is_failure: boolean }[];
  charts: StackedChart[];
  tables: TableEntry[];
  lookups?: Entry[]; // Tables that only Details reads.
  trees: (Entry & { node_count?: number })[];
  location?: string;
  rooflines?: Roofline[];
  timeline?: Address & { steps: { host: string; step: number | null }[] };
  heat_maps: Entry[];
}

export interface TreeNode {
  label: string;
  depth: number;
  self: number;
  total: number;
}

export interface Tree {
  unit: Unit;
  nodes: TreeNode[];
}

export interface HeatMap {
  rows: string[];
  steps: number[];
  onlyFlags?: boolean; // The trace tells only whether a tensor is finite.
  mark?: { row: number; column: number }; // The cell that a finding blames.
  values: Float32Array; // Row by row; negative if unknown.
}

async function get(route: string): Promise<Response> {
  const reply = readFromPage(route) ?? (await fetch(route));
  if (reply.status === 404) throw new Error("TensorBoard has not loaded this part yet. Reload.");
  if (reply.status === 409) throw new Error(await reply.text());
  if (!reply.ok) throw new Error(`TensorBoard answered with status ${reply.status}.`);
  return reply;
}

const getBlob = (run: string, { tag, crc32 }: Address) =>
  get(`blob?${new URLSearchParams({ run, tag, crc32: String(crc32 ?? "") })}`);

function checkVersion(version: number): void {
  if (version === VERSION) return;
  throw new Error("A later tbforge wrote this run. Upgrade the tbforge package to see it.");
}

async function unpack<T>({ body }: Response): Promise<T> {
  const text = await new Response(body?.pipeThrough(new DecompressionStream("gzip"))).text();
  const parsed = JSON.parse(text);
  checkVersion(parsed.version);
  return parsed;
}

/** A blob is fetched once for as long as the overview that lists it is on show. */
const fetched = new WeakMap<Address, unknown>();

export async function getJson<T>(run: string, blob: Address): Promise<T> {
  if (!fetched.has(blob)) fetched.set(blob, await unpack<T>(await getBlob(run, blob)));
  return fetched.get(blob) as T;
}

/** JSON has "nan", "inf" and "-inf" as strings. */
function revive<T extends Cell>(value: T): T | number {
  return typeof value === "string" ? Number(value.replace("inf", "Infinity")) : value;
}

function reviveColumns(columns: Column[]): Column[] {
  for (const column of columns) {
    const { values, places } = column;
    if (places) column.values = places.map((place) => values[place] ?? null);
    delete column.places;
    if (!column.is_text && column.values.some((value) => typeof value === "string"))
      column.values = column.values.map(revive);
  }
  return columns;
}

export const loadRuns = async (): Promise<string[]> => (await get("runs")).json();

export async function loadOverview(run: string): Promise<Overview> {
  const overview = await getJson<Overview>(run, { tag: "tbforge/overview" });
  for (const figure of overview.figures) figure.value = revive(figure.value);
  for (const table of overview.tables) reviveColumns(table.columns);
  return { ...("measured" in overview ? overview : upgradeOverview(overview)), run };
}

export async function loadComparison(base: string, run: string): Promise<Overview> {
  const diff = await unpack<Overview>(await get(`compare?${new URLSearchParams({ base, run })}`));
  for (const table of diff.tables) reviveColumns(table.columns);
  return diff;
}

export async function loadTable(run: string, blob: Address): Promise<Column[]> {
  return reviveColumns((await getJson<{ columns: Column[] }>(run, blob)).columns);
}

export const loadTree = (run: string, blob: Address) => getJson<Tree>(run, blob);

export async function loadHeatMap(run: string, blob: Address): Promise<HeatMap> {
  const leadBytes = 12;
  const bytes = await (await getBlob(run, blob)).arrayBuffer();
  const lead = new DataView(bytes);
  checkVersion(lead.getUint32(4, true));
  const labelBytes = lead.getUint32(8, true);
  const labels = JSON.parse(new TextDecoder().decode(new Uint8Array(bytes, leadBytes, labelBytes)));
  return { ...labels, values: new Float32Array(bytes, leadBytes + labelBytes) };
}

export const rowCount = (columns: Column[]) => columns[0]?.values.length ?? 0;

export const named = <T extends { name: string }>(items: T[], name: string) =>
  items.find((item) => item.name === name);

/** A cell as text, which is empty if it is unknown. */
export const textAt = (columns: Column[], name: string, row: number) =>
  String(named(columns, name)?.values[row] ?? "");

export const range = (first: number, end: number) =>
  Array.from({ length: Math.max(0, end - first) }, (_, i) => first + i);

// The blobs that src/tensorboard/blobs.cc writes, and how to fetch them.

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
  // The Compare view sets these: on differences, and on those where more is worse.
  is_change?: boolean;
  is_cost?: boolean;
  values: Cell[];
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
  step: number | null;
  evidence: Evidence | null;
}

export interface Figure {
  name: string;
  label: string;
  unit: Unit;
  value: number;
}

export interface StackedChart {
  title: string;
  x_label: string;
  x_unit: Unit;
  y_unit: Unit;
  x: number[];
  layers: { label: string; values: number[] }[];
}

/** How the overview lists another blob. */
export interface Entry {
  tag: string;
  name: string;
  title: string;
}

export interface TableEntry extends Entry {
  description: string;
  row_count: number;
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
  trees: Entry[];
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
  values: Float32Array; // Row by row; negative if unknown.
}

async function get(route: string): Promise<Response> {
  const reply = await fetch(route);
  if (reply.status === 404) throw new Error("TensorBoard has not loaded this part yet. Reload.");
  if (!reply.ok) throw new Error(`TensorBoard answered with status ${reply.status}.`);
  return reply;
}

const getBlob = (run: string, tag: string) => get(`blob?${new URLSearchParams({ run, tag })}`);

function checkVersion(version: number): void {
  if (version === VERSION) return;
  throw new Error("A later tbforge wrote this run. Upgrade the tbforge package to see it.");
}

async function getJson<T>(run: string, tag: string): Promise<T> {
  const { body } = await getBlob(run, tag);
  const text = await new Response(body?.pipeThrough(new DecompressionStream("gzip"))).text();
  const parsed = JSON.parse(text);
  checkVersion(parsed.version);
  return parsed;
}

/** JSON has "nan", "inf" and "-inf" as strings. */
function revive<T extends Cell>(value: T): T | number {
  return typeof value === "string" ? Number(value.replace("inf", "Infinity")) : value;
}

function reviveColumns(columns: Column[]): Column[] {
  for (const column of columns) {
    if (!column.is_text) column.values = column.values.map(revive);
  }
  return columns;
}

export const loadRuns = async (): Promise<string[]> => (await get("runs")).json();

export async function loadOverview(run: string): Promise<Overview> {
  const overview = await getJson<Overview>(run, "tbforge/overview");
  for (const figure of overview.figures) figure.value = revive(figure.value);
  for (const table of overview.tables) reviveColumns(table.columns);
  return { ...("measured" in overview ? overview : upgradeOverview(overview)), run };
}

export async function loadTable(run: string, tag: string): Promise<Column[]> {
  return reviveColumns((await getJson<{ columns: Column[] }>(run, tag)).columns);
}

export const loadTree = (run: string, tag: string) => getJson<Tree>(run, tag);

export async function loadHeatMap(run: string, tag: string): Promise<HeatMap> {
  const leadBytes = 12;
  const bytes = await (await getBlob(run, tag)).arrayBuffer();
  const lead = new DataView(bytes);
  checkVersion(lead.getUint32(4, true));
  const labelBytes = lead.getUint32(8, true);
  const labels = JSON.parse(new TextDecoder().decode(new Uint8Array(bytes, leadBytes, labelBytes)));
  return { ...labels, values: new Float32Array(bytes, leadBytes + labelBytes) };
}

export const rowCount = (columns: Column[]) => columns[0]?.values.length ?? 0;

export const named = <T extends { name: string }>(items: T[], name: string) =>
  items.find((item) => item.name === name);

export const range = (first: number, end: number) =>
  Array.from({ length: Math.max(0, end - first) }, (_, i) => first + i);

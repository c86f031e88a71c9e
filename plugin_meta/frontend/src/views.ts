// Which views there are, and which runs have something for each.
import { named, type Overview } from "./data";
import { mayCompare } from "./standalone";

const hasTable = (name: string) => (overview: Overview) => Boolean(named(overview.tables, name));

export const isMemoryChart = ({ y_unit }: Overview["charts"][number]) => y_unit === "bytes";

export const HAS_VIEW: Record<string, (overview: Overview) => boolean> = {
  functions: hasTable("tf_functions"),
  scopes: ({ trees }) => trees.some((tree) => tree.node_count !== 0),
  tables: ({ tables }) => tables.length > 0,
  tensors: ({ heat_maps }) => heat_maps.length > 0,
  ledger: hasTable("ledger"),
  timeline: ({ timeline }) => Boolean(timeline),
  roofline: ({ rooflines }) =>
    Boolean(rooflines?.[0]?.bytes_per_s && rooflines[0].roofs.length > 0),
  memory: (overview) =>
    overview.charts.some(isMemoryChart) ||
    ["buffers", "memory_holders"].some((name) => hasTable(name)(overview)),
  compare: () => mayCompare,
  hosts: ({ tables }) => (named(tables, "hosts")?.row_count ?? 0) > 1,
};

export const hasView = (overview: Overview, view: string) => HAS_VIEW[view]?.(overview) ?? true;

// Where a cell of a table leads.
import { type Column, named, type Overview, textAt } from "../data";
import { openView } from "../state";

export type Links = (column: Column, row: number) => (() => void) | undefined;

export const openScope = (scope: string) => openView("details", { scope });

export const openOp = (op: string, module: string, placement = "") =>
  openView("details", { op, module, placement });

export const hasTimeline = ({ timeline }: Overview, step: number | null) =>
  step !== null && Boolean(timeline?.steps.some((one) => one.step === step));

const OP_COLUMNS: Record<string, string> = {
  op_changes: "name",
  ops: "name",
  kernels: "op",
  collectives: "name",
};

export function linksOf(overview: Overview, table: string, columns: Column[]): Links {
  const hasOps = Boolean(named(overview.tables, "ops"));
  return (column, row) => {
    const value = column.values[row];
    const text = (name: string) => textAt(columns, name, row);
    if (value === null || value === undefined || value === "") return undefined;
    if (column.name === OP_COLUMNS[table] && hasOps)
      return () => openOp(String(value), text("module"), text("placement"));
    if (column.name === "scope" && hasOps) return () => openScope(String(value));
    if (column.name === "name" && table === "kernel_totals")
      return () => openView("tables", { table: "kernels", filter: String(value) });
    if (["tensor", "traced_tensor"].includes(column.name) && overview.heat_maps.length > 0)
      return () => openView("tensors", { tensor: String(value) });
    if (column.name === "step" && hasTimeline(overview, Number(value)))
      return () => openView("timeline", { step: String(value) });
    return undefined;
  };
}

import { type Column, loadTable, named, type Overview, range, rowCount, textAt } from "../data";
import { counted } from "../format";
import { Card, Load } from "./basics";
import { linksOf } from "./links";
import { SmallTable } from "./table";

export function pickRows(columns: Column[], rows: number[]): Column[] {
  return columns.map((column) => ({
    ...column,
    values: rows.map((row) => column.values[row] ?? null),
  }));
}

export const rowsWhere = (columns: Column[], keeps: Keeps) =>
  range(0, rowCount(columns)).filter((row) => keeps((name) => textAt(columns, name, row)));

type Keeps = (text: (column: string) => string) => boolean;

/** The rows of a table that concern one thing, in the given columns. Without any, it is nothing. */
export function RelatedRows(props: {
  overview: Overview;
  title: string;
  table: string;
  keeps: Keeps;
  columns: string[];
  mostRows?: number;
}) {
  const { overview, mostRows = 50 } = props;
  const entry = named(overview.tables, props.table);
  if (!entry) return null;
  return (
    <Load key={entry.tag} load={() => loadTable(overview.run, entry)}>
      {(all) => {
        const rows = rowsWhere(all, props.keeps);
        if (rows.length === 0) return null;
        const picked = pickRows(all, rows.slice(0, mostRows));
        const shown = props.columns.flatMap((name) => named(picked, name) ?? []);
        const count = `${rows.length > mostRows ? `the first ${mostRows} of ` : ""}${counted(rows.length, "row")}`;
        return (
          <Card title={props.title} action={<span class="muted">{count}</span>}>
            <SmallTable
              columns={shown.map((column) => ({ ...column, is_detail: false }))}
              links={linksOf(overview, entry.name, picked)}
            />
          </Card>
        );
      }}
    </Load>
  );
}

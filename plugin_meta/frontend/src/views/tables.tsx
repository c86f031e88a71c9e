import type { ViewProps } from "../app";
import { loadTable, named, rowCount, type TableEntry } from "../data";
import { format } from "../format";
import { Card, Empty, Load } from "../parts/basics";
import { linksOf } from "../parts/links";
import { DataTable } from "../parts/table";
import { openView, useParam } from "../state";

/** The table that a run is most often opened for. */
export const mainTable = (tables: TableEntry[]) =>
  named(tables, "hlo_instructions") ?? named(tables, "ops") ?? tables[0];

export function TablesView({ overview }: ViewProps) {
  const [wanted] = useParam("table");
  const table = named(overview.tables, wanted) ?? mainTable(overview.tables);
  if (!table) {
    return (
      <Empty title="This run has no tables" command="tbforge report LOGDIR">
        Nothing was measured in it. The report says what was found and what was skipped.
      </Empty>
    );
  }
  return (
    <>
      <nav aria-label="Tables">
        {overview.tables.map(({ name, title, row_count }) => (
          <button
            key={name}
            type="button"
            aria-current={name === table.name ? "page" : undefined}
            onClick={() => openView("tables", { table: name })}
          >
            {title} <span class="muted">{format(row_count)}</span>
          </button>
        ))}
      </nav>
      <Card title={table.title} class="filling">
        <p class="muted">{table.description}</p>
        <Load key={table.tag} load={() => loadTable(overview.run, table)}>
          {(columns) => (
            <>
              {rowCount(columns) < table.row_count && (
                <p>
                  These are the first {format(rowCount(columns))} rows. For all, run{" "}
                  <code>tbforge report LOGDIR --table {table.name} --format csv</code>.
                </p>
              )}
              <DataTable
                name={table.name}
                columns={columns}
                links={linksOf(overview, table.name, columns)}
              />
            </>
          )}
        </Load>
      </Card>
    </>
  );
}

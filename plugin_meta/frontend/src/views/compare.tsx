// What `tbforge diff` says of two runs. The program compares them; this only shows its tables.
import { useEffect } from "preact/hooks";
import type { ViewProps } from "../app";
import { type Column, loadComparison, named, type Overview, range, type TableEntry } from "../data";
import { Card, Choice, Empty, Load } from "../parts/basics";
import { Findings } from "../parts/findings";
import { linksOf } from "../parts/links";
import { pickRows } from "../parts/related";
import { RunChoice } from "../parts/run_choice";
import { DataTable, SmallTable } from "../parts/table";
import { openView, setParams, useParam } from "../state";

/** Only a change that is more than noise gets a colour. */
function marked({ name, columns }: TableEntry): Column[] {
  const significant = named(columns, "significant")?.values;
  const isCost = name !== "figure_changes" && significant;
  return columns.map((column) =>
    /^delta|^change_/.test(column.name)
      ? { ...column, is_change: true, ...(isCost ? { coloured: significant } : {}) }
      : column,
  );
}

/** Links may name the table that is compared, such as "ops" for "op_changes". */
const findChanges = (tables: TableEntry[], name: string) =>
  named(tables, name) ?? named(tables, `${name.replace(/^tf_|s$/g, "")}_changes`);

function Comparison({ diff, overview }: { diff: Overview; overview: Overview }) {
  const [wanted] = useParam("table");
  const figures = named(diff.tables, "figure_changes");
  const layers = named(diff.tables, "scope_changes");
  const others = diff.tables.filter((table) => table !== figures);
  const table =
    [wanted, "ops", "tensors"].map((name) => findChanges(others, name)).find(Boolean) ?? others[0];
  return (
    <>
      <Findings findings={diff.findings} />
      {figures && (
        <Card title={figures.title}>
          <SmallTable columns={marked(figures)} />
        </Card>
      )}
      {layers && layers !== table && (
        <Card title={layers.title}>
          <SmallTable
            columns={pickRows(marked(layers), range(0, Math.min(layers.row_count, 5)))}
            links={linksOf(overview, layers.name, layers.columns)}
          />
        </Card>
      )}
      {table && (
        <Card title="Changes" class="filling tall">
          <p class="muted">{table.description}</p>
          <DataTable
            key={table.name}
            name={table.name}
            columns={marked(table)}
            links={linksOf(overview, table.name, table.columns)}
            controls={
              <Choice
                label="Table"
                value={table.name}
                options={others}
                onChange={(name) => setParams({ table: name, sort: "", filter: "" })}
              />
            }
          />
        </Card>
      )}
      {diff.notes.map(({ message }) => (
        <p key={message} class="muted">
          Note: {message}
        </p>
      ))}
    </>
  );
}

/** The nearest run of the same kind, an earlier one if there is one. */
function usualBase(runs: string[], { run, kind }: Overview): string | undefined {
  const alike = runs.filter((one) => one !== run && one.split("/").at(-1)?.startsWith(kind));
  return alike.findLast((one) => one < run) ?? alike[0];
}

export function CompareView({ overview, runs }: ViewProps) {
  const [wanted, setBase] = useParam("base");
  const base = wanted || usualBase(runs, overview);
  // A link must name its base, or it would show another comparison after the next capture.
  useEffect(() => {
    if (!wanted && base) setBase(base);
  }, [wanted, base]);
  if (!base) {
    return (
      <Empty
        title="There is no second run of this kind"
        command={"tbforge convert logs/before logs/after\ntensorboard --logdir logs"}
      >
        Record the other run under the same log directory, and convert both.
      </Empty>
    );
  }
  const swap = () => openView("compare", { run: base, base: overview.run });
  return (
    <>
      <div class="toolbar">
        <RunChoice label="Base" value={base} runs={runs} onChange={setBase} />
        <button type="button" class="plain" onClick={swap}>
          Swap
        </button>
        <RunChoice
          label="New"
          value={overview.run}
          runs={runs}
          onChange={(run) => setParams({ run, base })}
        />
      </div>
      <Load key={base} load={() => loadComparison(base, overview.run)}>
        {(diff) => <Comparison diff={diff} overview={overview} />}
      </Load>
    </>
  );
}

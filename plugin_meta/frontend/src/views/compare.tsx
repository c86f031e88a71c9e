import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import type { ViewProps } from "../app";
import {
  type Column,
  loadOverview,
  loadTable,
  named,
  type Overview,
  type TableEntry,
} from "../data";
import { format, signed } from "../format";
import { Card, Choice, Empty, Load } from "../parts/basics";
import { differences, measures, percentChange } from "../parts/differences";
import { DataTable } from "../parts/table";
import { setParams, useParam } from "../state";
import { mainTable } from "./tables";

// Captures differ in length, so time per step compares better than a total.
const USUAL_MEASURES = ["step_mean_us", "self_us", "total_us", "duration_us", "usec", "peak"];

interface Sides {
  base: Overview;
  next: Overview;
}

function FigureChanges({ base, next }: Sides) {
  const figures = [
    ...next.figures,
    ...base.figures.filter(({ name }) => !named(next.figures, name)),
  ];
  return (
    <table aria-label="Figures">
      <thead>
        <tr>
          <th class="text">figure</th>
          <th>base</th>
          <th>new</th>
          <th>change</th>
          <th>change %</th>
        </tr>
      </thead>
      <tbody>
        {figures.map(({ name, label, unit }) => {
          const before = named(base.figures, name)?.value ?? null;
          const after = named(next.figures, name)?.value ?? null;
          const relative = percentChange(before, after);
          return (
            <tr key={name}>
              <td class="text">{label}</td>
              <td>{format(before, unit)}</td>
              <td>{format(after, unit)}</td>
              <td>
                {before === null || after === null ? format(null) : signed(after - before, unit)}
              </td>
              <td>{relative === null ? format(null) : signed(relative, "percent")}</td>
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}

function RowChanges(props: {
  table: TableEntry;
  base: Column[];
  next: Column[];
  controls: ComponentChildren;
}) {
  const { table, base, next } = props;
  const [wanted, setMeasure] = useParam("measure");
  const choices = useMemo(() => {
    const inBase = measures(base);
    return measures(next).filter(({ name }) => named(inBase, name));
  }, [base, next]);
  const measure =
    [wanted, ...USUAL_MEASURES].map((name) => named(choices, name)).find(Boolean) ?? choices[0];
  const columns = useMemo(
    () => (measure ? differences(table.keys, measure, base, next) : []),
    [table, measure, base, next],
  );
  const controls = (
    <>
      {props.controls}
      <Choice
        label="Measure"
        value={measure?.name ?? ""}
        options={choices.map(({ name, label }) => ({ name, title: label }))}
        onChange={setMeasure}
      />
    </>
  );
  return <DataTable name={`${table.name}_changes`} columns={columns} controls={controls} />;
}

function TableChanges({ base, next }: Sides) {
  const [wanted] = useParam("table");
  const shared = next.tables.filter(({ name }) => named(base.tables, name));
  const table = named(shared, wanted) ?? mainTable(shared);
  if (!table) return <p class="muted">These runs have no table in common.</p>;
  const controls = (
    <Choice
      label="Table"
      value={table.name}
      options={shared}
      onChange={(name) => setParams({ table: name, measure: "", sort: "", filter: "" })}
    />
  );
  const load = () => Promise.all([loadTable(base.run, table.tag), loadTable(next.run, table.tag)]);
  return (
    <Card title="Largest changes" class="filling">
      <p class="muted">
        These are plain differences. <code>tbforge diff BASE NEW</code> tells which are more than
        noise.
      </p>
      <Load key={table.tag} load={load}>
        {([before, after]) => (
          <RowChanges table={table} base={before} next={after} controls={controls} />
        )}
      </Load>
    </Card>
  );
}

/** The nearest run of the same kind, an earlier one if there is one. */
function usualBase(runs: string[], { run, kind }: Overview): string | undefined {
  const alike = runs.filter((one) => one !== run && one.split("/").at(-1)?.startsWith(kind));
  return alike.findLast((one) => one < run) ?? alike[0];
}

export function CompareView({ overview, runs }: ViewProps) {
  const [wanted, setBase] = useParam("base");
  const run = runs.includes(wanted) ? wanted : usualBase(runs, overview);
  if (!run) {
    return (
      <Empty
        title="There is no second run of this kind"
        command={"tbforge convert logs/before logs/after\ntensorboard --logdir logs"}
      >
        Record the other run under the same log directory, and convert both.
      </Empty>
    );
  }
  return (
    <>
      <div class="toolbar">
        <Choice label="Base" value={run} options={runs} onChange={setBase} />
        <button type="button" class="plain" onClick={() => setParams({ run, base: overview.run })}>
          Swap
        </button>
        <Choice
          label="New"
          value={overview.run}
          options={runs}
          onChange={(to) => setParams({ run: to, base: run })}
        />
      </div>
      <Load key={run} load={() => loadOverview(run)}>
        {(base) => (
          <div class="sides">
            <Card title="Figures">
              <p class="muted">Base: {base.measured}</p>
              <p class="muted">New: {overview.measured}</p>
              <FigureChanges base={base} next={overview} />
            </Card>
            <TableChanges base={base} next={overview} />
          </div>
        )}
      </Load>
    </>
  );
}

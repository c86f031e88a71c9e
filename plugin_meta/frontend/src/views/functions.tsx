import type { ViewProps } from "../app";
import { type Cell, type Column, loadTable, named, range, rowCount } from "../data";
import { counted, format, share } from "../format";
import { Card, Empty, Key, Load } from "../parts/basics";
import { Findings } from "../parts/findings";
import { DataTable } from "../parts/table";
import { openView } from "../state";

const MAX_BARS = 10;

const MODES = [
  { name: "not_traced", label: "not traced", colour: "layer-0" },
  { name: "concrete", label: "concrete", colour: "layer-2" },
  { name: "traced", label: "traced", colour: "layer-4" },
  { name: "eager", label: "eager", colour: "layer-1" },
];

interface Totals {
  name: string;
  compiler: Cell;
  calls: number;
  retraces: number;
  time: number;
  timeByMode: Map<Cell, number>;
}

/** The table has a row per function and mode. */
function byFunction(columns: Column[]): Totals[] {
  const found = new Map<string, Totals>();
  for (const row of range(0, rowCount(columns))) {
    const cell = (column: string) => named(columns, column)?.values[row] ?? null;
    const name = String(cell("function"));
    const none = { calls: 0, retraces: 0, time: 0, timeByMode: new Map() };
    const totals = found.get(name) ?? { name, compiler: cell("compiler"), ...none };
    totals.calls += Number(cell("calls"));
    totals.retraces += Number(cell("retraces"));
    totals.time += Number(cell("self_us"));
    totals.timeByMode.set(cell("mode"), Number(cell("self_us")));
    found.set(name, totals);
  }
  return [...found.values()].sort((a, b) => b.time - a.time);
}

function ModeBar({ totals, longest }: { totals: Totals; longest: number }) {
  return (
    <div class="stack">
      {MODES.filter(({ name }) => totals.timeByMode.has(name)).map(({ name, label, colour }) => {
        const time = totals.timeByMode.get(name) ?? 0;
        const style = { width: share(time, longest), background: `var(--${colour})` };
        return <i key={name} style={style} title={`${label}: ${format(time, "us")}`} />;
      })}
    </div>
  );
}

function TimeByMode({ columns }: { columns: Column[] }) {
  const functions = byFunction(columns);
  const cut =
    functions.length > MAX_BARS ? `, for ${MAX_BARS} of ${functions.length} functions` : "";
  const legend = (
    <div class="legend">
      {MODES.map(({ name, label, colour }) => (
        <Key key={name} colour={colour}>
          {label}
        </Key>
      ))}
    </div>
  );
  return (
    <Card title={`Time by mode${cut}`} action={legend}>
      <table class="modes">
        <thead>
          <tr>
            <th class="text">function</th>
            <th class="text">compiler</th>
            <th>calls</th>
            <th>retraces</th>
            <th>self</th>
            <th class="text">by mode</th>
          </tr>
        </thead>
        <tbody>
          {functions.slice(0, MAX_BARS).map((totals) => (
            <tr key={totals.name}>
              <td class="text" title={totals.name}>
                {totals.name}
              </td>
              <td class="text">{format(totals.compiler)}</td>
              <td>{format(totals.calls)}</td>
              <td class={totals.retraces > 0 ? "up" : "muted"}>{format(totals.retraces)}</td>
              <td>{format(totals.time, "us")}</td>
              <td>
                <ModeBar totals={totals} longest={functions[0]?.time ?? 0} />
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </Card>
  );
}

export function FunctionsView({ overview, runs }: ViewProps) {
  const table = named(overview.tables, "tf_functions");
  const compilations = named(overview.tables, "compilations");
  const toCompilations = compilations && (
    <button
      type="button"
      class="link"
      onClick={() => openView("tables", { table: "compilations" })}
    >
      {counted(compilations.row_count, "XLA compilation")} →
    </button>
  );
  if (!table) {
    return (
      <Empty
        title="This run has no tf.function calls"
        command={
          "with tf.profiler.experimental.Profile(LOGDIR):\n    train()\ntbforge.convert(LOGDIR)"
        }
        others={{ runs, view: "functions" }}
      >
        They come from TensorFlow's profiler; JAX records only its compilations. {toCompilations}
      </Empty>
    );
  }
  const codes = ["retracing", "recompilation"];
  return (
    <>
      <Findings findings={overview.findings.filter(({ code }) => codes.includes(code))} />
      <Load load={() => loadTable(overview.run, table)}>
        {(columns) => (
          <>
            <TimeByMode columns={columns} />
            <Card title="Calls" class="filling" action={toCompilations}>
              <p class="muted">{table.description}</p>
              <DataTable name={table.name} columns={columns} />
            </Card>
          </>
        )}
      </Load>
    </>
  );
}

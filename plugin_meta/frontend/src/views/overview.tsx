import type { ViewProps } from "../app";
import { type Overview, rowCount, type TableEntry } from "../data";
import { asSentence, counted, format } from "../format";
import { Card } from "../parts/basics";
import { Findings } from "../parts/findings";
import { StackedChartCard } from "../parts/stacked_chart";
import { SmallTable } from "../parts/table";
import { openView } from "../state";

function LeadingRows({ table }: { table: TableEntry }) {
  const all = (
    <button type="button" class="link" onClick={() => openView("tables", { table: table.name })}>
      {counted(table.row_count, "row")} →
    </button>
  );
  const isWide = table.columns.filter((column) => !column.is_detail).length > 5;
  return (
    <Card title={table.title} class={isWide ? "wide" : ""} action={all}>
      <SmallTable columns={table.columns} />
    </Card>
  );
}

function Notes({ title, notes }: { title: string; notes: Overview["notes"] }) {
  if (notes.length === 0) return null;
  return (
    <Card title={title} class={notes[0]?.is_failure ? "failures" : ""}>
      <ul class="notes">
        {notes.map(({ message }) => (
          <li key={message}>{message}</li>
        ))}
      </ul>
    </Card>
  );
}

/** The step chart stands beside its table. Later charts, one for each allocator, mostly go last. */
function Cards({ overview }: { overview: Overview }) {
  const [steps, memory, ...otherCharts] = overview.charts.map((chart) => (
    <StackedChartCard key={chart.title} chart={chart} />
  ));
  const [breakdown, ...otherTables] = overview.tables
    .filter((table) => rowCount(table.columns) > 0)
    .map((table) => <LeadingRows key={table.name} table={table} />);
  return <div class="cards">{[steps, breakdown, memory, ...otherTables, ...otherCharts]}</div>;
}

export function OverviewView({ overview }: ViewProps) {
  return (
    <>
      <hgroup>
        <h1>{overview.measured}</h1>
        {overview.headline && <p class="muted">{asSentence(overview.headline)}</p>}
      </hgroup>
      <Notes title="Some input was lost" notes={overview.notes.filter((one) => one.is_failure)} />
      <Findings findings={overview.findings} overview={overview} />
      {overview.findings.length === 0 && <p class="muted">No findings.</p>}
      <dl class="figures">
        {overview.figures.map(({ name, label, value, unit }) => (
          <div key={name}>
            <dt>{label}</dt>
            <dd>{format(value, unit)}</dd>
          </div>
        ))}
      </dl>
      <Cards overview={overview} />
      <Notes title="Notes" notes={overview.notes.filter((one) => !one.is_failure)} />
    </>
  );
}

import type { ViewProps } from "../app";
import { named, type Overview, range, rowCount, type TableEntry, textAt } from "../data";
import { asSentence, counted, format, share } from "../format";
import { Card, LinkButton } from "../parts/basics";
import { Advice, Evidence, Findings } from "../parts/findings";
import { linksOf, openLine } from "../parts/links";
import { StackedChartCard } from "../parts/stacked_chart";
import { SmallTable } from "../parts/table";
import { openView } from "../state";

/** What to fix first, each cause with its saving and what to do. */
function Opportunities({ table, overview }: { table: TableEntry; overview: Overview }) {
  const { title, columns } = table;
  return (
    <Card title={title}>
      <ol class="opportunities">
        {range(0, rowCount(columns)).map((row) => {
          const text = (name: string) => textAt(columns, name, row);
          // A row repeats its cause as its subject where its finding has none.
          const alike = overview.findings.filter(({ code }) => code === text("code"));
          const finding =
            alike.find(({ subject }) => subject === text("subject")) ??
            alike.find(({ subject }) => !subject);
          const percent = Number(text("saving_percent"));
          const [most = "", least = ""] = ["saving_us", "least_saving_us"].map((name) =>
            format(Number(text(name) || text("saving_us")), "us"),
          );
          const isOpen = text("least_saving_us") === "0";
          const amount = least === most ? most : isOpen ? `≤ ${most}` : `${least} to ${most}`;
          return (
            <li key={row}>
              <b class="bar" style={{ "--share": share(percent, 100) }}>
                {amount} a step ({format(percent, "percent")})
              </b>
              <div>
                <p>
                  {text("cause")}{" "}
                  {text("location") && (
                    <LinkButton onClick={() => openLine(text("location"))}>
                      <code>{text("location")}</code>
                    </LinkButton>
                  )}
                </p>
                <Advice text={text("advice")} />
                {text("assumes") && <Advice text={`Assumed: ${text("assumes")}`} />}
              </div>
              <Evidence finding={finding} overview={overview} isNeeded />
            </li>
          );
        })}
      </ol>
    </Card>
  );
}

function LeadingRows({ table, overview }: { table: TableEntry; overview: Overview }) {
  const all = (
    <button type="button" class="link" onClick={() => openView("tables", { table: table.name })}>
      {counted(table.row_count, "row")} →
    </button>
  );
  const isWide = table.columns.filter((column) => !column.is_detail).length > 5;
  return (
    <Card title={table.title} class={isWide ? "wide" : ""} action={all}>
      <SmallTable columns={table.columns} links={linksOf(overview, table.name, table.columns)} />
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
    .filter((table) => rowCount(table.columns) > 0 && table.name !== "opportunities")
    .map((table) => <LeadingRows key={table.name} table={table} overview={overview} />);
  return <div class="cards">{[steps, breakdown, memory, ...otherTables, ...otherCharts]}</div>;
}

export function OverviewView({ overview }: ViewProps) {
  const opportunities = named(overview.tables, "opportunities");
  return (
    <>
      <hgroup>
        <h1>{overview.measured}</h1>
        {overview.headline && <p class="muted">{asSentence(overview.headline)}</p>}
      </hgroup>
      <Notes title="Some input was lost" notes={overview.notes.filter((one) => one.is_failure)} />
      {opportunities && <Opportunities table={opportunities} overview={overview} />}
      <Findings
        findings={overview.findings}
        linkOf={(finding) => <Evidence finding={finding} overview={overview} />}
      />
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

// All that the report says of one layer or one op.
import type { ViewProps } from "../app";
import { type Column, loadTable, named, type Overview } from "../data";
import { format } from "../format";
import { Empty, LinkButton, Load } from "../parts/basics";
import { openScope } from "../parts/links";
import { RelatedRows, rowsWhere } from "../parts/related";
import { openView, type Params, useParam } from "../state";

// A program that was compiled again has the same module name, with a number.
const BUFFER_COLUMNS = ["module", "name", "shape", "bytes", "percent", "kind", "location"];

/** Each of the scopes around `scope`, and that itself, as a link. */
function ScopePath({ scope }: { scope: string }) {
  const parts = scope.split("/");
  return (
    <>
      {parts.map((part, i) => {
        const path = parts.slice(0, i + 1).join("/");
        return (
          <span key={path}>
            {i > 0 && " / "}
            <LinkButton onClick={() => openScope(path)}>{part}</LinkButton>
          </span>
        );
      })}
    </>
  );
}

function Facts({ columns, row }: { columns: Column[]; row: number }) {
  const known = columns.filter((column) => (column.values[row] ?? null) !== null);
  return (
    <>
      <dl class="facts">
        {known
          .filter((column) => column.is_text && column.name !== "name")
          .map(({ name, label, values }) => (
            <div key={name}>
              <dt>{label}</dt>
              <dd>
                {name === "scope" ? <ScopePath scope={String(values[row])} /> : format(values[row])}
              </dd>
            </div>
          ))}
      </dl>
      <dl class="figures">
        {known
          .filter((column) => !column.is_text)
          .map(({ name, label, values, unit }) => (
            <div key={name}>
              <dt>{label}</dt>
              <dd>{format(values[row], unit)}</dd>
            </div>
          ))}
      </dl>
    </>
  );
}

function FactsOfRow(props: {
  overview: Overview;
  table: string;
  keeps: Parameters<typeof rowsWhere>[1];
}) {
  const entry = named(props.overview.tables, props.table);
  if (!entry) return null;
  return (
    <Load key={entry.tag} load={() => loadTable(props.overview.run, entry)}>
      {(columns) => {
        const [row] = rowsWhere(columns, props.keeps);
        if (row === undefined) return <p class="muted">The {entry.name} table has no such row.</p>;
        return <Facts columns={columns} row={row} />;
      }}
    </Load>
  );
}

function Heading(props: { overview: Overview; kind: string; name: string; within?: Params }) {
  const { overview, kind, name } = props;
  return (
    <div class="card-head">
      <h1>
        <span class="muted">{kind}</span> {name}
      </h1>
      {overview.timeline && (
        <LinkButton
          onClick={() => openView("timeline", { step: "typical", search: name, ...props.within })}
        >
          In the timeline →
        </LinkButton>
      )}
    </div>
  );
}

function Layer({ overview, scope }: { overview: Overview; scope: string }) {
  const isWithin = (path: string) => path === scope || path.startsWith(`${scope}/`);
  const opColumns = ["name", "self_us", "self_percent", "calls", "type", "placement"];
  return (
    <>
      <Heading overview={overview} kind="Layer" name={scope} />
      <FactsOfRow overview={overview} table="scopes" keeps={(text) => text("scope") === scope} />
      <RelatedRows
        overview={overview}
        title="Its own ops"
        table="ops"
        keeps={(text) => text("scope") === scope}
        columns={[...opColumns, "roofline_percent", "location"]}
      />
      <RelatedRows
        overview={overview}
        title="Layers inside it"
        table="scopes"
        keeps={(text) => text("scope").replace(/\/[^/]*$|^[^/]*$/, "") === scope}
        columns={["scope", "total_us", "percent", "forward_us", "backward_us", "matmul_flops"]}
      />
      <RelatedRows
        overview={overview}
        title="Ops of the layers inside it"
        table="ops"
        keeps={(text) => text("scope").startsWith(`${scope}/`)}
        columns={[...opColumns, "scope"]}
      />
      <RelatedRows
        overview={overview}
        title="Its buffers at each program's peak"
        table="buffers"
        keeps={(text) => isWithin(text("scope"))}
        columns={BUFFER_COLUMNS}
      />
    </>
  );
}

function Op({ overview, op }: { overview: Overview; op: string }) {
  const [module] = useParam("module");
  const [placement] = useParam("placement");
  return (
    <>
      <Heading overview={overview} kind="Op" name={op} within={{ op, module }} />
      <FactsOfRow
        overview={overview}
        table="ops"
        keeps={(text) =>
          text("name") === op &&
          (!module || text("module") === module) &&
          (!placement || text("placement") === placement)
        }
      />
      <RelatedRows
        overview={overview}
        title="Its kernels"
        table="kernels"
        keeps={(text) => text("op") === op && text("module") === module}
        columns={["name", "total_us", "calls", "grid", "block", "registers", "occupancy_percent"]}
      />
      <RelatedRows
        overview={overview}
        title="Its buffers at each program's peak"
        table="buffers"
        keeps={(text) =>
          text("name").replace(/\{.*/, "") === op && text("module").replace(/ #\d+$/, "") === module
        }
        columns={BUFFER_COLUMNS}
      />
    </>
  );
}

export function DetailsView({ overview }: ViewProps) {
  const [op] = useParam("op");
  const [scope] = useParam("scope");
  if (op) return <Op overview={overview} op={op} />;
  if (scope) return <Layer overview={overview} scope={scope} />;
  return (
    <Empty title="Nothing is chosen" command="tbforge report LOGDIR --table ops">
      Click a layer or an op in any other view.
    </Empty>
  );
}

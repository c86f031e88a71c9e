import { type HeatMap, loadTable, named, type Overview, type TableEntry, textAt } from "../data";
import { format } from "../format";
import { openView } from "../state";
import { Card, LinkButton, Load } from "./basics";
import { describeValue } from "./heat_grid";
import { rowsWhere } from "./related";

const MOST_ROWS = 30;

/** A tensor's op, line, inputs, consumers and cores. The inputs lead upstream, at the same step. */
export function TensorDetails(props: {
  overview: Overview;
  map: HeatMap;
  tensor: string;
  column: number;
  step: string;
}) {
  const { overview, map, tensor, column, step } = props;
  const load = (entry?: TableEntry) => (entry ? loadTable(overview.run, entry) : []);
  const names = ["tensors", "tensor_inputs", "tensor_cores", "origin"];

  const neighbour = (name: string, traced: string) => {
    const row = map.rows.indexOf(traced);
    return (
      <dd key={name}>
        {traced ? (
          <LinkButton onClick={() => openView("tensors", { tensor: traced, step })}>
            {traced}
          </LinkButton>
        ) : (
          `${name}, not traced`
        )}
        {traced && traced !== name && ` (by way of ${name})`}
        {row >= 0 && `: ${describeValue(map, { row, column })}`}
      </dd>
    );
  };

  return (
    <Card
      title="Details"
      class="tensor-details"
      action={!map.onlyFlags && <span class="muted">Numbers are magnitudes, as in the map.</span>}
    >
      <Load load={() => Promise.all(names.map((name) => load(named(overview.tables, name))))}>
        {([tensors = [], edges = [], cores = [], origin = []]) => {
          const rows = (table: typeof edges, key: string) =>
            rowsWhere(table, (text) => text(key) === tensor).slice(0, MOST_ROWS);
          const [own = -1] = rows(tensors, "tensor");
          const [inputs, readers] = [rows(edges, "tensor"), rows(edges, "traced_tensor")];
          const edge = (name: string, row: number) => textAt(edges, name, row);
          return (
            <dl>
              {["op_type", "location", "status"].map(
                (name) =>
                  textAt(tensors, name, own) && (
                    <div key={name}>
                      <dt>{named(tensors, name)?.label}</dt>
                      <dd>{textAt(tensors, name, own)}</dd>
                    </div>
                  ),
              )}
              {textAt(origin, "tensor", 0) === tensor &&
                rowsWhere(origin, (text) => text("role") === "input").map((row) => (
                  <div key={row}>
                    <dt>it read</dt>
                    <dd>
                      {textAt(origin, "tensor", row)}:{" "}
                      {textAt(origin, "elements", row) || "not traced"}
                    </dd>
                  </div>
                ))}
              {inputs.length > 0 && <dt>inputs</dt>}
              {inputs.map((row) => neighbour(edge("input", row), edge("traced_tensor", row)))}
              {readers.length > 0 && <dt>consumers</dt>}
              {readers.map((row) => neighbour(edge("tensor", row), edge("tensor", row)))}
              {rows(cores, "tensor").map((row) => {
                const since = textAt(cores, "nonfinite_since_step", row);
                return (
                  <div key={row}>
                    <dt>core {textAt(cores, "core", row)}</dt>
                    <dd>
                      peak {format(named(cores, "peak")?.values[row])}
                      {since && `, bad from step ${since}`}
                    </dd>
                  </div>
                );
              })}
            </dl>
          );
        }}
      </Load>
    </Card>
  );
}

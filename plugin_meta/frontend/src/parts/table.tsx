import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import { type Column, named, range, rowCount } from "../data";
import { counted, exact, format, matcher, share, signed } from "../format";
import { useVisibleRows } from "../hooks";
import { useParam } from "../state";
import { Search } from "./basics";
import { downloadCsv, searchTexts, sortedRows } from "./rows";

const ROW_HEIGHT = 28; // As in parts.css.
const MAX_TEXT_WIDTH = 480;

/** The column whose cells get bars, and the value of a full one. */
interface Bars {
  column: Column | undefined;
  most: number;
}

function chooseBars(columns: Column[], sorted?: Column): Bars {
  const isAmount = sorted && !sorted.is_text && sorted.unit !== "identifier";
  const column = isAmount
    ? sorted
    : (columns.find((one) => one.is_change) ??
      named(columns, "self_us") ??
      named(columns, "duration_us") ??
      columns.find((one) => one.unit === "us" && one.name !== "start_us"));
  let most = 0;
  for (const value of column?.values ?? []) {
    if (typeof value === "number" && Number.isFinite(value)) most = Math.max(most, Math.abs(value));
  }
  return { column, most };
}

const withValues = (columns: Column[]) =>
  columns.filter((column) => column.values.some((value) => value !== null));

function TableCell({ column, row, bars }: { column: Column; row: number; bars: Bars }) {
  const value = column.values[row];
  if (typeof value !== "number") {
    const text = format(value);
    return (
      <td class={`${column.is_text ? "text" : ""} ${value === null ? "muted" : ""}`} title={text}>
        {text}
      </td>
    );
  }
  const trend = value > 0 ? "up" : value < 0 ? "down" : "";
  const mark = !Number.isFinite(value) ? "up" : column.is_cost ? trend : "";
  const hasBar = column === bars.column && Number.isFinite(value);
  return (
    <td
      class={`${mark} ${hasBar ? "bar" : ""}`}
      style={hasBar ? { "--share": share(Math.abs(value), bars.most) } : undefined}
      title={exact(value)}
    >
      {column.is_change ? signed(value, column.unit) : format(value, column.unit)}
    </td>
  );
}

function TableRow({ columns, row, bars }: { columns: Column[]; row: number; bars: Bars }) {
  return (
    <tr>
      {columns.map((column) => (
        <TableCell key={column.name} column={column} row={row} bars={bars} />
      ))}
    </tr>
  );
}

/** A few rows as they are, without the detail columns. */
export function SmallTable(props: { columns: Column[] }) {
  const columns = withValues(props.columns).filter((column) => !column.is_detail);
  const bars = chooseBars(columns);
  return (
    <div class="small-table">
      <table>
        <thead>
          <tr>
            {columns.map((column) => (
              <th key={column.name} class={column.is_text ? "text" : ""}>
                {column.label}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {range(0, rowCount(columns)).map((row) => (
            <TableRow key={row} columns={columns} row={row} bars={bars} />
          ))}
        </tbody>
      </table>
    </div>
  );
}

/** In pixels, and fixed, as the columns would otherwise jump with the rows in sight. */
function widthOf(column: Column): number {
  const lengths = column.values.slice(0, 500).map((value) => format(value, column.unit).length);
  const characters = Math.max(column.label.length + 2, ...lengths);
  return Math.min(characters * 7 + 24, column.is_detail ? 260 : 380);
}

/** Text that would push the numbers out of sight goes after them. */
function arrange(columns: Column[]): Column[] {
  let textWidth = 0;
  const late = columns.filter((column) => {
    if (!column.is_text) return false;
    const isLate = textWidth > MAX_TEXT_WIDTH && column.name !== "name";
    textWidth += widthOf(column);
    return isLate;
  });
  return [...columns.filter((column) => !late.includes(column)), ...late];
}

/** `sort` is a column's name, after a minus for falling order. */
function Heading(props: { column: Column; sort: string; setSort: (sort: string) => void }) {
  const { name, label, is_text } = props.column;
  const cycle = is_text ? [name, `-${name}`, ""] : [`-${name}`, name, ""];
  const order =
    props.sort === name ? "ascending" : props.sort === `-${name}` ? "descending" : "none";
  const next = order === "none" ? cycle[0] : cycle[cycle.indexOf(props.sort) + 1];
  return (
    <th class={is_text ? "text" : ""} aria-sort={order}>
      <button type="button" title={`Sort by ${label}`} onClick={() => props.setSort(next ?? "")}>
        {label}
      </button>
    </th>
  );
}

/** Sortable, filterable and of any length. Its settings are kept in the address. */
export function DataTable(props: {
  name: string;
  columns: Column[];
  controls?: ComponentChildren;
}) {
  const [sort, setSort] = useParam("sort");
  const [filter, setFilter] = useParam("filter");
  const total = rowCount(props.columns);
  const columns = useMemo(() => arrange(withValues(props.columns)), [props.columns]);
  const widths = useMemo(() => columns.map(widthOf), [columns]);
  const texts = useMemo(() => searchTexts(columns), [columns]);
  const sorted = named(columns, sort.replace(/^-/, ""));
  const bars = useMemo(() => chooseBars(columns, sorted), [columns, sorted]);
  const order = useMemo(
    () => (sorted ? sortedRows(sorted, sort.startsWith("-")) : range(0, total)),
    [sorted, sort, total],
  );
  const rows = useMemo(() => {
    const matches = matcher(filter);
    return order.filter((row) => matches(texts[row] ?? ""));
  }, [order, texts, filter]);
  const { ref, onScroll, first, end } = useVisibleRows(rows.length, ROW_HEIGHT);
  const fromTop = (change: (value: string) => void) => (value: string) => {
    ref.current?.scrollTo({ top: 0 });
    change(value);
  };

  return (
    <div class="data-table">
      <div class="toolbar">
        {props.controls}
        <Search label="Filter rows" value={filter} onInput={fromTop(setFilter)} />
        <output>
          {rows.length < total && `${format(rows.length)} of `}
          {counted(total, "row")}
        </output>
        <button
          type="button"
          class="plain"
          onClick={() => downloadCsv(props.name, props.columns, rows)}
        >
          Download CSV
        </button>
      </div>
      <div class="scroller" ref={ref} onScroll={onScroll}>
        <div style={{ height: `${(rows.length + 1) * ROW_HEIGHT + 2}px` }}>
          <div style={{ height: `${first * ROW_HEIGHT}px` }} />
          <table style={{ minWidth: `${widths.reduce((sum, width) => sum + width, 0)}px` }}>
            <colgroup>
              {columns.map((column, i) => (
                <col key={column.name} style={{ width: `${widths[i]}px` }} />
              ))}
            </colgroup>
            <thead>
              <tr>
                {columns.map((column) => (
                  <Heading
                    key={column.name}
                    column={column}
                    sort={sort}
                    setSort={fromTop(setSort)}
                  />
                ))}
              </tr>
            </thead>
            <tbody>
              {rows.slice(first, end).map((row) => (
                <TableRow key={row} columns={columns} row={row} bars={bars} />
              ))}
            </tbody>
          </table>
        </div>
      </div>
    </div>
  );
}

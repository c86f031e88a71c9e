// A step of interest above a typical one, on one scale of time.
import { useMemo } from "preact/hooks";
import type { ViewProps } from "../app";
import { getJson, type Overview } from "../data";
import { counted, format } from "../format";
import { Choice, Empty, Key, Load, Search } from "../parts/basics";
import { openOp, openScope } from "../parts/links";
import { openView, setParams, useParam, useParams } from "../state";
import { KINDS, type Zoom } from "../timeline/paint";
import { Panel } from "../timeline/panel";
import {
  type Excerpt,
  hostsWith,
  type Label,
  type Row,
  rowsOf,
  type Span,
  type Timeline,
} from "../timeline/rows";
import { type Finder, finderOf } from "../timeline/search";
import { hasView } from "../views";

const SHORTEST_ZOOM_US = 0.05;

function titleOf({ step, is_typical, is_complete, length_ns, step_start_ns }: Excerpt): string {
  const marks = [is_typical && "typical", !is_complete && "cut short"].filter(Boolean);
  const length = format((length_ns - step_start_ns) / 1000, "us");
  return `${step === null ? "The whole profile" : `Step ${step}`} (${[length, ...marks].join(", ")})`;
}

/** An excerpt for each step that any host has kept: that of `host`, or else the longest. */
function stepsOf(timeline: Timeline, host: string): Excerpt[] {
  const all = timeline.hosts.flatMap((one) => one.excerpts);
  return [...new Set(all.map((one) => one.step))]
    .sort((a, b) => (a ?? 0) - (b ?? 0))
    .flatMap((step) => hostsWith(timeline, step, host)[0]?.[1] ?? []);
}

function hostsNote(timeline: Timeline, { step }: Excerpt): string {
  const kept = hostsWith(timeline, step).length;
  return timeline.host_count > 1 ? `, kept for ${kept} of ${timeline.host_count} hosts` : "";
}

/** The same object for as long as the search stays, and it tests each label once. */
function useFinder(): Finder {
  const { search = "", op = "", module = "", kernel = "", scope = "" } = useParams();
  return useMemo(() => {
    const isFound = finderOf({ search, op, module, kernel, scope });
    const known = new Map<Label, boolean>();
    return (label) => {
      if (!known.has(label)) known.set(label, isFound(label));
      return Boolean(known.get(label));
    };
  }, [search, op, module, kernel, scope]);
}

/** Bands and the critical path repeat other spans, and so do not count. */
const countFound = (rows: Row[], isFound: Finder) =>
  rows
    .flatMap((row) => (row.isPath ? [] : row.spans))
    .filter(({ label }) => label.kind !== "scope" && isFound(label)).length;

function open(overview: Overview, { step }: Excerpt, { label }: Span, row: Row): void {
  const { name, kind, scope, module, placement } = label;
  if (kind === "scope") openScope(scope);
  else if (placement || row.isPath) openOp(name, module, placement);
  else if (kind === "stall" && step !== null && hasView(overview, "ledger"))
    openView("ledger", { step: String(step), host: row.host });
}

function Explorer({ timeline, overview }: { timeline: Timeline; overview: Overview }) {
  const [wanted] = useParam("step");
  const [wantedOther] = useParam("beside");
  const [search] = useParam("search");
  const [host] = useParam("host");
  const [wantedZoom, setZoom] = useParam("zoom");
  const zoom = useMemo((): Zoom | undefined => {
    const [start = 0, end = 0] = wantedZoom.split("_").map(Number);
    return start < end ? [start, end] : undefined;
  }, [wantedZoom]);
  const steps = useMemo(() => stepsOf(timeline, host), [timeline, host]);
  const find = (step: unknown) => steps.find((one) => String(one.step) === String(step));
  const typical = steps.find((one) => one.is_typical);
  const ofFinding = overview.findings.map(({ step }) => find(step)).find(Boolean);
  const first = find(wanted) ?? (wanted === "typical" ? typical : ofFinding) ?? typical ?? steps[0];
  const second = wantedOther ? find(wantedOther) : typical;
  const shown = [...new Set([first, second])].filter((one) => one !== undefined);
  const panels = useMemo(
    () => shown.map((excerpt) => ({ excerpt, rows: rowsOf(timeline, excerpt.step, host) })),
    [timeline, first, second, host],
  );
  const whole = useMemo((): Zoom => {
    const all = timeline.hosts
      .flatMap((one) => one.excerpts)
      .filter(({ step }) => shown.some((one) => one.step === step));
    const ends = all.map((one) => one.length_ns - one.step_start_ns);
    return [
      -Math.max(0, ...all.map((one) => one.step_start_ns)) / 1000,
      Math.max(1, ...ends) / 1000,
    ];
  }, [panels]);
  const isFound = useFinder();
  const found = useMemo(
    () => panels.map(({ rows }) => (search ? countFound(rows, isFound) : 0)),
    [panels, isFound],
  );
  const total = found.reduce((sum, count) => sum + count, 0);
  const byPanel = found.length > 1 && total > 0 ? `: ${found[0]} above, ${found[1]} below` : "";

  function onZoom([start, end]: Zoom): void {
    const length = Math.min(Math.max(end - start, SHORTEST_ZOOM_US), whole[1] - whole[0]);
    const from = Math.min(Math.max(start, whole[0]), whole[1] - length);
    setZoom(`${from.toFixed(3)}_${(from + length).toFixed(3)}`);
  }

  const options = steps.map((one) => ({ name: String(one.step), title: titleOf(one) }));
  const merged = Math.max(0, ...shown.map((one) => one.merged_below_ns)) / 1000;
  const omitted = timeline.hosts.reduce((sum, one) => sum + one.omitted_lanes, 0);
  return (
    <>
      <div class="toolbar">
        <Choice
          label="Step"
          value={String(first?.step)}
          options={options}
          onChange={(step) => setParams({ step, zoom: "" })}
        />
        <Choice
          label="Beside"
          value={second && second !== first ? String(second.step) : "none"}
          options={[{ name: "none", title: "nothing" }, ...options]}
          onChange={(beside) => setParams({ beside, zoom: "" })}
        />
        <Search
          label="Search spans"
          value={search}
          onInput={(text) => setParams({ search: text, op: "", module: "", kernel: "", scope: "" })}
        />
        <output>
          {search
            ? `${counted(total, "span")} found${byPanel}`
            : "Ctrl and the wheel zoom, dragging pans, a click opens an op."}
        </output>
        <button type="button" class="plain" disabled={!zoom} onClick={() => setZoom("")}>
          Reset zoom
        </button>
      </div>
      {wanted && wanted !== "typical" && !find(wanted) && (
        <p role="alert">Step {wanted} is not among the stored steps.</p>
      )}
      {host && first && hostsWith(timeline, first.step, host)[0]?.[0].name !== host && (
        <p class="muted">This step is not stored for {host}.</p>
      )}
      {panels.map(({ excerpt, rows }, i) => (
        <Panel
          key={excerpt.step}
          title={titleOf(excerpt) + hostsNote(timeline, excerpt)}
          rows={rows}
          zoom={zoom ?? whole}
          onZoom={onZoom}
          isFound={isFound}
          onOpen={(span, row) => open(overview, excerpt, span, row)}
          controls={
            <div class="legend">
              {Object.values(i === 0 ? KINDS : {}).map(([colour, name]) => (
                <Key key={name} colour={colour}>
                  {name}
                </Key>
              ))}
            </div>
          }
        />
      ))}
      <p class="muted">
        This is an extract of {counted(steps.length, "step")}
        {timeline.hosts.length < timeline.host_count &&
          ` on ${timeline.hosts.length} of ${timeline.host_count} hosts`}
        {omitted > 0 && `, without ${counted(omitted, "lane")}`}.{" "}
        {merged > 0 && `Spans under ${format(merged, "us")} are merged. `}
        {timeline.hosts.length > 1 && "Each host counts from its own step's start. "}
        For all of it in Perfetto, run <code>tbforge trace DUMP -o trace.json.gz</code> on one
        host's dump. This was read from <code>{overview.location}</code>.
      </p>
    </>
  );
}

export function TimelineView({ overview, runs }: ViewProps) {
  const entry = overview.timeline;
  if (!entry) {
    return (
      <Empty
        title="This run has no timeline"
        command="tbforge convert LOGDIR"
        others={{ runs, view: "timeline" }}
      >
        Profiles get one when they are converted. If an earlier tbforge wrote this run, convert it
        again.
      </Empty>
    );
  }
  return (
    <Load load={() => getJson<Timeline>(overview.run, entry)}>
      {(timeline) => <Explorer timeline={timeline} overview={overview} />}
    </Load>
  );
}

// A step of interest above a typical one, on one scale of time.
import { useMemo } from "preact/hooks";
import type { ViewProps } from "../app";
import { getJson, type Overview } from "../data";
import { counted, format, matcher } from "../format";
import { Choice, Empty, Key, Load, Search } from "../parts/basics";
import { setParams, useParam } from "../state";
import { KINDS, type Zoom } from "../timeline/paint";
import { Panel } from "../timeline/panel";
import {
  type Excerpt,
  hostsWith,
  type Label,
  rowsOf,
  searchText,
  type Timeline,
} from "../timeline/rows";

const SHORTEST_ZOOM_US = 0.05;

function titleOf({ step, is_typical, is_complete, length_ns, step_start_ns }: Excerpt): string {
  const marks = [is_typical && "typical", !is_complete && "cut short"].filter(Boolean);
  const length = format((length_ns - step_start_ns) / 1000, "us");
  return `${step === null ? "The whole profile" : `Step ${step}`} (${[length, ...marks].join(", ")})`;
}

/** One excerpt for each step that any host has kept: that of the host where it took longest. */
function stepsOf(timeline: Timeline): Excerpt[] {
  const all = timeline.hosts.flatMap((host) => host.excerpts);
  return [...new Set(all.map((one) => one.step))]
    .sort((a, b) => (a ?? 0) - (b ?? 0))
    .flatMap((step) => hostsWith(timeline, step)[0]?.[1] ?? []);
}

function hostsNote(timeline: Timeline, { step }: Excerpt): string {
  const kept = hostsWith(timeline, step).length;
  return timeline.host_count > 1 ? `, kept for ${kept} of ${timeline.host_count} hosts` : "";
}

/** The same object for as long as the search stays, and it tests each label once. */
function useSearch(search: string): (label: Label) => boolean {
  const [op] = useParam("op");
  const [module] = useParam("module");
  return useMemo(() => {
    const matches = matcher(search);
    const known = new Map<Label, boolean>();
    return (label) => {
      if (!search) return true;
      if (op) return label.name === op && label.module === module;
      if (!known.has(label)) known.set(label, matches(searchText(label)));
      return Boolean(known.get(label));
    };
  }, [search, op, module]);
}

function Explorer({ timeline, overview }: { timeline: Timeline; overview: Overview }) {
  const [wanted] = useParam("step");
  const [wantedOther] = useParam("beside");
  const [search] = useParam("search");
  const [wantedZoom, setZoom] = useParam("zoom");
  const zoom = useMemo((): Zoom | undefined => {
    const [start = 0, end = 0] = wantedZoom.split("_").map(Number);
    return start < end ? [start, end] : undefined;
  }, [wantedZoom]);
  const steps = useMemo(() => stepsOf(timeline), [timeline]);
  const find = (step: unknown) => steps.find((one) => String(one.step) === String(step));
  const typical = steps.find((one) => one.is_typical);
  const ofFinding = overview.findings.map(({ step }) => find(step)).find(Boolean);
  const first = find(wanted) ?? (wanted === "typical" ? typical : ofFinding) ?? typical ?? steps[0];
  const second = wantedOther ? find(wantedOther) : typical;
  const shown = [...new Set([first, second])].filter((one) => one !== undefined);
  const panels = useMemo(
    () => shown.map((excerpt) => ({ excerpt, rows: rowsOf(timeline, excerpt.step) })),
    [timeline, first, second],
  );
  const whole = useMemo((): Zoom => {
    const all = timeline.hosts
      .flatMap((host) => host.excerpts)
      .filter(({ step }) => shown.some((one) => one.step === step));
    const ends = all.map((one) => one.length_ns - one.step_start_ns);
    return [
      -Math.max(0, ...all.map((one) => one.step_start_ns)) / 1000,
      Math.max(1, ...ends) / 1000,
    ];
  }, [panels]);
  const isFound = useSearch(search);
  const found = useMemo(
    () =>
      panels[0]?.rows
        .flatMap((row) => (search ? row.spans : []))
        .filter(({ label }) => label.kind !== "scope" && isFound(label)).length ?? 0,
    [panels, isFound],
  );

  function onZoom([start, end]: Zoom): void {
    const length = Math.min(Math.max(end - start, SHORTEST_ZOOM_US), whole[1] - whole[0]);
    const from = Math.min(Math.max(start, whole[0]), whole[1] - length);
    setZoom(`${from.toFixed(3)}_${(from + length).toFixed(3)}`);
  }

  const options = steps.map((one) => ({ name: String(one.step), title: titleOf(one) }));
  const merged = Math.max(0, ...shown.map((one) => one.merged_below_ns)) / 1000;
  const omitted = timeline.hosts.reduce((sum, host) => sum + host.omitted_lanes, 0);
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
          onInput={(text) => setParams({ search: text, op: "", module: "" })}
        />
        <output>
          {search
            ? `${counted(found, "span")} found`
            : "Ctrl and the wheel zoom, dragging pans, a click opens an op."}
        </output>
        <button type="button" class="plain" disabled={!zoom} onClick={() => setZoom("")}>
          Reset zoom
        </button>
      </div>
      {wanted && wanted !== "typical" && !find(wanted) && (
        <p role="alert">Step {wanted} is not among the stored steps.</p>
      )}
      {panels.map(({ excerpt, rows }, i) => (
        <Panel
          key={excerpt.step}
          title={titleOf(excerpt) + hostsNote(timeline, excerpt)}
          rows={rows}
          zoom={zoom ?? whole}
          onZoom={onZoom}
          isFound={isFound}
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
        host's file of <code>{overview.location}</code>.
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

import { useState } from "preact/hooks";
import { type Finding, named, type Overview } from "../data";
import { counted } from "../format";
import { openView } from "../state";

const SHOWN_PER_CODE = 2;

const TABLE_BY_CODE: Record<string, string> = {
  copy_bound: "ops",
  host_bound: "kernels",
  input_bound: "input_pipeline",
  recompilation: "compilations",
  slow_step: "steps",
  straggler: "hosts",
};

/** Leads to where the evidence is. */
function Evidence({ finding, overview }: { finding: Finding; overview: Overview }) {
  const link = (title: string, open: () => void) => (
    <button type="button" class="link" onClick={open}>
      {title} →
    </button>
  );
  if (overview.heat_maps.length > 0 && finding.subject) {
    const step = String(finding.step ?? "");
    return link("Heat map", () => openView("tensors", { tensor: finding.subject, step }));
  }
  if (finding.code === "retracing") return link("tf.functions", () => openView("functions"));
  const table = named(overview.tables, TABLE_BY_CODE[finding.code] ?? "");
  return table ? link(table.title, () => openView("tables", { table: table.name })) : null;
}

/** At first only a few of each kind, so that one kind cannot bury the others. */
export function Findings({ findings, overview }: { findings: Finding[]; overview?: Overview }) {
  const [showsAll, setShowsAll] = useState(false);
  const seen = new Map<string, number>();
  const shown = findings.filter(({ code }) => {
    const earlier = seen.get(code) ?? 0;
    seen.set(code, earlier + 1);
    return showsAll || earlier < SHOWN_PER_CODE;
  });
  if (findings.length === 0) return null;
  return (
    <ul class="findings" aria-label="Findings">
      {shown.map((finding) => (
        <li key={finding.message} class={finding.severity}>
          <span class="severity">{finding.severity}</span>
          <div>
            <p>{finding.message}</p>
            {finding.advice && (
              <p class="advice">
                {finding.advice
                  .split("`")
                  .map((text, i) => (i % 2 ? <code key={text}>{text}</code> : text))}
              </p>
            )}
          </div>
          {overview && <Evidence finding={finding} overview={overview} />}
        </li>
      ))}
      {shown.length < findings.length && (
        <li>
          <button type="button" class="link" onClick={() => setShowsAll(true)}>
            Show {counted(findings.length - shown.length, "similar finding")}
          </button>
        </li>
      )}
    </ul>
  );
}

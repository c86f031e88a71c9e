import { useState } from "preact/hooks";
import { type Finding, named, type Overview } from "../data";
import { counted } from "../format";
import { openView } from "../state";

const SHOWN_PER_CODE = 2;

/** Leads to where the evidence is. */
function Evidence({ finding, overview }: { finding: Finding; overview: Overview }) {
  const link = (title: string, open: () => void) => (
    <button type="button" class="link" onClick={open}>
      {title} →
    </button>
  );
  const { tensor, table: name, sort_by } = finding.evidence ?? {};
  if (tensor && overview.heat_maps.length > 0) {
    const step = String(finding.step ?? "");
    return link("Heat map", () => openView("tensors", { tensor, step }));
  }
  const table = named(overview.tables, name ?? "");
  if (!table) return null;
  if (table.name === "tf_functions") return link(table.title, () => openView("functions"));
  const sort = sort_by ? { sort: `-${sort_by}` } : undefined;
  return link(table.title, () => openView("tables", { table: table.name, ...sort }));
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
      {shown.map((finding, i) => (
        <li key={finding.message} class={finding.severity}>
          <span class="severity">{finding.severity}</span>
          <div>
            <p>{finding.message}</p>
            {finding.advice && finding.advice !== shown[i - 1]?.advice && (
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

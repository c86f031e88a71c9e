// The overviews that release 0.1.0 wrote lack keys, evidence and the headline. This adds them.
import type { Evidence, Finding, Overview, TableEntry } from "./data";

const KEYS: Record<string, string[]> = {
  ops: ["placement", "module", "name"],
  steps: ["host", "step"],
  tensors: ["tensor", "trace_point"],
  tf_functions: ["function", "mode"],
  hlo_instructions: ["computation", "name"],
  hlo_computations: ["computation"],
};

const EVIDENCE: Record<string, Evidence> = {
  collective_bound: { table: "ops" },
  copy_bound: { table: "ops" },
  host_bound: { table: "kernels" },
  input_bound: { table: "input_pipeline" },
  recompilation: { table: "compilations" },
  retracing: { table: "tf_functions" },
  slow_step: { table: "steps", sort_by: "duration_us" },
  straggler: { table: "hosts" },
  time_between_steps: { table: "steps", sort_by: "gap_us" },
};

function keysOf({ name, columns }: TableEntry): string[] {
  const labels = columns.filter(
    (column) => column.is_text || (column.unit === "identifier" && column.name !== "index"),
  );
  return KEYS[name] ?? labels.map((column) => column.name);
}

export function upgradeOverview(old: Overview): Overview {
  const [measured = "", ...headline] = old.subtitle.split(". ");
  const evidenceOf = ({ code, subject }: Finding) =>
    old.heat_maps.length > 0 && subject ? { tensor: subject } : (EVIDENCE[code] ?? null);
  return {
    ...old,
    measured,
    headline: headline.join(". "),
    findings: old.findings.map((finding) => ({ ...finding, evidence: evidenceOf(finding) })),
    tables: old.tables.map((table) => ({ ...table, keys: keysOf(table) })),
  };
}

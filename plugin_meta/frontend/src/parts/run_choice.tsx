import { useState } from "preact/hooks";
import { matcher } from "../format";
import { Search } from "./basics";

const MOST_RUNS_WITHOUT_SEARCH = 8;

/** "job/7" and "xplane-1" from "job/7/tbforge/xplane-1". */
function split(run: string): [string, string] {
  const [, folder = "", source = run] = run.match(/^(.*?)\/?(?:tbforge\/)?([^/]*)$/) ?? [];
  return [folder || ".", source];
}

/** The runs by their folders, with a search box if they are many. */
export function RunChoice(props: {
  label: string;
  value: string;
  runs: string[];
  onChange: (run: string) => void;
}) {
  const [search, setSearch] = useState("");
  const matches = matcher(search);
  const byFolder = new Map<string, string[]>();
  for (const run of props.runs) {
    if (run !== props.value && !matches(run.toLowerCase())) continue;
    const [folder] = split(run);
    byFolder.set(folder, [...(byFolder.get(folder) ?? []), run]);
  }
  return (
    <span class="choice runs">
      <span>{props.label}</span>
      {props.runs.length > MOST_RUNS_WITHOUT_SEARCH && (
        <Search label="Find runs" value={search} onInput={setSearch} />
      )}
      <select
        aria-label={props.label}
        title={props.value}
        value={props.value}
        onChange={(event) => props.onChange(event.currentTarget.value)}
      >
        {[...byFolder].map(([folder, runs]) => (
          <optgroup key={folder} label={folder}>
            {runs.map((run) => (
              <option key={run} value={run}>
                {split(run)
                  .filter((part) => part !== ".")
                  .join(" · ")}
              </option>
            ))}
          </optgroup>
        ))}
      </select>
    </span>
  );
}

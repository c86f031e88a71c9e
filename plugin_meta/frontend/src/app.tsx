import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { loadOverview, loadRuns, type Overview } from "./data";
import { Choice, Empty, Load } from "./parts/basics";
import { openView, useParam } from "./state";
import { CompareView } from "./views/compare";
import { FunctionsView } from "./views/functions";
import { OverviewView } from "./views/overview";
import { ScopesView } from "./views/scopes";
import { TablesView } from "./views/tables";
import { TensorsView } from "./views/tensors";

export interface ViewProps {
  overview: Overview;
  runs: string[];
}

const VIEWS: { name: string; title: string; View: (props: ViewProps) => JSX.Element }[] = [
  { name: "overview", title: "Overview", View: OverviewView },
  { name: "functions", title: "tf.functions", View: FunctionsView },
  { name: "scopes", title: "Scopes", View: ScopesView },
  { name: "tables", title: "Tables", View: TablesView },
  { name: "tensors", title: "Tensors", View: TensorsView },
  { name: "compare", title: "Compare", View: CompareView },
];

/** A digit opens that view, and a slash goes to its search box. */
function onShortcut(event: KeyboardEvent): void {
  const isTyping = (event.target as Element).matches("input, select");
  if (isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
  const view = VIEWS[Number(event.key) - 1];
  if (view) openView(view.name);
  if (event.key === "/") {
    event.preventDefault();
    document.querySelector<HTMLElement>("input[type=search]")?.focus();
  }
}

function Tabs({ current }: { current: string }) {
  return (
    <nav aria-label="Views">
      {VIEWS.map(({ name, title }, index) => (
        <button
          key={name}
          type="button"
          aria-current={name === current ? "page" : undefined}
          aria-keyshortcuts={String(index + 1)}
          onClick={() => openView(name)}
        >
          {title}
        </button>
      ))}
    </nav>
  );
}

function Page({ runs, reload }: { runs: string[]; reload: () => void }) {
  const [wantedRun, setRun] = useParam("run");
  const [wantedView] = useParam("view");
  const run = wantedRun || (runs.findLast((name) => name.includes("/xplane")) ?? runs[0] ?? "");
  const view = VIEWS.find(({ name }) => name === wantedView) ?? VIEWS[0];
  if (!view) return null;
  return (
    <>
      <header>
        <Tabs current={view.name} />
        <Choice label="Run" value={run} options={runs} onChange={setRun} />
        <button type="button" class="plain" onClick={reload}>
          Reload
        </button>
      </header>
      <main class={`view-${view.name}`}>
        {runs.includes(run) ? (
          <Load key={run} load={() => loadOverview(run)}>
            {(overview) => <view.View overview={overview} runs={runs} />}
          </Load>
        ) : (
          <Empty
            title={run ? `There is no run ${run}` : "Nothing has been converted yet"}
            command="tbforge convert LOGDIR"
          >
            Convert the profiles and traces in the log directory, give TensorBoard a few seconds to
            find them, and press Reload.
          </Empty>
        )}
      </main>
    </>
  );
}

export function App() {
  const [reloads, setReloads] = useState(0);
  useEffect(() => {
    document.addEventListener("keydown", onShortcut);
    return () => document.removeEventListener("keydown", onShortcut);
  }, []);
  return (
    <div class="app">
      <Load key={reloads} load={loadRuns}>
        {(runs) => <Page runs={runs} reload={() => setReloads(reloads + 1)} />}
      </Load>
    </div>
  );
}

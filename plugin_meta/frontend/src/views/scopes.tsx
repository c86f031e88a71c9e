import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import type { ViewProps } from "../app";
import { loadTree, named, type Tree } from "../data";
import { counted, format, matcher } from "../format";
import { Card, Choice, Empty, LinkButton, Load, Search } from "../parts/basics";
import { FlameGraph } from "../parts/flame_graph";
import { type Frame, findMatches, layOut } from "../parts/hierarchy";
import { openScope } from "../parts/links";
import { TreeList } from "../parts/tree_list";
import { openView, useParam } from "../state";

function Explorer(props: {
  title: string;
  tree: Tree;
  isOfOps: boolean;
  controls: ComponentChildren;
}) {
  const { tree } = props;
  const [path, setPath] = useParam("zoom");
  const [search, setSearch] = useParam("search");
  const root = useMemo(() => layOut(tree), [tree]);
  const zoom = useMemo(() => root.find((frame) => frame.data.path === path) ?? root, [root, path]);
  const matches = useMemo(
    () => (search.trim() ? findMatches(zoom, matcher(search)) : undefined),
    [zoom, search],
  );
  const shown = { zoom, matches, unit: tree.unit, onZoom: (to: Frame) => setPath(to.data.path) };
  const found =
    matches &&
    `${counted(matches.frames.size, "scope")} found, with ${format(matches.total, tree.unit)} ` +
      `(${format((100 * matches.total) / (zoom.data.total || 1), "percent")} of ${zoom === root ? "all" : zoom.data.label})`;
  return (
    <>
      <Card title={props.title}>
        <div class="toolbar">
          {props.controls}
          <Search label="Search scopes" value={search} onInput={setSearch} />
          <output>{found ?? "Click a frame to zoom in."}</output>
          {props.isOfOps && zoom !== root && (
            <LinkButton onClick={() => openScope(path)}>Ops of {zoom.data.label} →</LinkButton>
          )}
          <button type="button" class="plain" disabled={zoom === root} onClick={() => setPath("")}>
            Reset zoom
          </button>
        </div>
        <FlameGraph {...shown} />
      </Card>
      <section class="card filling">
        <TreeList {...shown} onOpen={props.isOfOps ? openScope : undefined} />
      </section>
    </>
  );
}

export function ScopesView({ overview, runs }: ViewProps) {
  const [wanted] = useParam("tree");
  const filled = overview.trees.filter((tree) => tree.node_count !== 0);
  const entry = named(overview.trees, wanted) ?? named(filled, "scopes") ?? filled[0];
  const empty = (
    <Empty
      title="This run has no scopes"
      command={"with jax.profiler.trace(LOGDIR):\n    train()\ntbforge.convert(LOGDIR)"}
      others={{ runs, view: "scopes" }}
    >
      They come from the names of profiled ops. Keras and Flax layers give such names, and so do
      tf.name_scope and jax.named_scope.
    </Empty>
  );
  if (!entry) return empty;
  const controls = overview.trees.length > 1 && (
    <Choice
      label="Tree"
      value={entry.name}
      options={overview.trees}
      onChange={(tree) => openView("scopes", { tree })}
    />
  );
  return (
    <Load key={entry.tag} load={() => loadTree(overview.run, entry)}>
      {(tree) =>
        tree.nodes.length > 0 ? (
          <Explorer
            title={entry.title}
            tree={tree}
            isOfOps={entry.name === "scopes" && Boolean(named(overview.tables, "ops"))}
            controls={controls}
          />
        ) : (
          empty
        )
      }
    </Load>
  );
}

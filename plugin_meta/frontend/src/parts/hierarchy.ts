import { type HierarchyRectangularNode, hierarchy, partition } from "d3-hierarchy";
import type { Tree, TreeNode } from "../data";

export interface Scope extends TreeNode {
  path: string; // Empty for the root.
  children: Scope[];
}

/** `x0` and `x1` are its edges in the flame graph, from 0 to 1. */
export type Frame = HierarchyRectangularNode<Scope>;

/** Nests a tree's nodes under one root. */
export function layOut(tree: Tree): Frame {
  const root: Scope = { label: "all", depth: -1, self: 0, total: 0, path: "", children: [] };
  const open = [root];
  for (const node of tree.nodes) {
    const parent = open[node.depth] ?? root;
    const path = parent === root ? node.label : `${parent.path}/${node.label}`;
    const scope = { ...node, path, children: [] };
    parent.children.push(scope);
    open[node.depth + 1] = scope;
    if (parent === root) root.total += node.total;
  }
  return partition<Scope>()(hierarchy(root).sum((scope) => Math.max(0, scope.self)));
}

export interface Matches {
  frames: Set<Frame>;
  above: Set<Frame>; // Their ancestors.
  total: number; // Nested matches count once.
}

/** The scopes within `root` at whose own name a search of their path is first fulfilled. */
export function findMatches(root: Frame, matches: (text: string) => boolean): Matches {
  const found: Matches = { frames: new Set(), above: new Set(), total: 0 };
  root.eachBefore((frame) => {
    const { label, path } = frame.data;
    const endsHere =
      matches(path.toLowerCase()) && !matches(frame.parent?.data.path.toLowerCase() ?? "");
    if (!frame.parent || !(matches(label.toLowerCase()) || endsHere)) return;
    const above = frame.ancestors().slice(1);
    if (!above.some((one) => found.frames.has(one))) found.total += frame.data.total;
    found.frames.add(frame);
    for (const one of above) found.above.add(one);
  });
  return found;
}

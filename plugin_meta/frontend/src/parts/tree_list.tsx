import { useMemo, useState } from "preact/hooks";
import type { Unit } from "../data";
import { format, share } from "../format";
import { useVisibleRows } from "../hooks";
import type { Frame, Matches } from "./hierarchy";

const ROW_HEIGHT = 28; // As in parts.css.
const OPEN_LEVELS = 3;

function listRows(root: Frame, isOpen: (frame: Frame) => boolean, matches?: Matches): Frame[] {
  const rows: Frame[] = [];
  const pending = [{ frame: root, isInMatch: !matches }];
  for (let next = pending.pop(); next; next = pending.pop()) {
    const { frame } = next;
    const isInMatch = next.isInMatch || Boolean(matches?.frames.has(frame));
    if (!isInMatch && !matches?.above.has(frame)) continue;
    rows.push(frame);
    if (!isOpen(frame)) continue;
    for (const child of frame.children?.toReversed() ?? [])
      pending.push({ frame: child, isInMatch });
  }
  return rows;
}

/** The scopes under `zoom`, or those on the way to a match. Arrows move and fold; Enter zooms. */
export function TreeList(props: {
  zoom: Frame;
  unit: Unit;
  matches: Matches | undefined;
  onZoom: (frame: Frame) => void;
  onOpen: ((path: string) => void) | undefined;
}) {
  const { zoom, unit, matches } = props;
  const [folding, setFolding] = useState(new Map<Frame, boolean>());
  const [wanted, setWanted] = useState(zoom);
  const isOpen = useMemo(
    () => (frame: Frame) =>
      folding.get(frame) ?? matches?.above.has(frame) ?? frame.depth - zoom.depth < OPEN_LEVELS,
    [folding, matches, zoom],
  );
  const rows = useMemo(() => listRows(zoom, isOpen, matches), [zoom, isOpen, matches]);
  const { ref, onScroll, reveal, first, end } = useVisibleRows(rows.length, ROW_HEIGHT);
  const place = Math.max(0, rows.indexOf(wanted));
  const fold = (frame: Frame, open: boolean) => setFolding(new Map(folding).set(frame, open));

  function onKeyDown(event: KeyboardEvent): void {
    const frame = rows[place];
    if (!frame) return;
    const move = (to: number) => {
      setWanted(rows[to] ?? frame);
      if (rows[to]) reveal(to);
    };
    const action = {
      ArrowDown: () => move(place + 1),
      ArrowUp: () => move(place - 1),
      Home: () => move(0),
      End: () => move(rows.length - 1),
      ArrowRight: () => fold(frame, true),
      ArrowLeft: () =>
        frame.children && isOpen(frame)
          ? fold(frame, false)
          : move(rows.indexOf(frame.parent ?? frame)),
      Enter: () => props.onZoom(frame),
      o: () => props.onOpen?.(frame.data.path),
      Escape: () => props.onZoom(zoom.parent ?? zoom),
    }[event.key];
    if (action) event.preventDefault();
    action?.();
  }

  const row = (frame: Frame, index: number) => (
    // biome-ignore lint/a11y: The tree takes the focus and the keys for its items.
    <div
      key={index}
      id={`scope-${index}`}
      role="treeitem"
      aria-level={frame.depth - zoom.depth + 1}
      aria-expanded={frame.children ? isOpen(frame) : undefined}
      aria-selected={index === place}
      class={`tree-row ${matches?.frames.has(frame) ? "match" : ""}`}
      style={{ top: `${index * ROW_HEIGHT}px`, "--level": frame.depth - zoom.depth }}
      title={frame.data.path}
      onClick={() => {
        setWanted(frame);
        fold(frame, !isOpen(frame));
      }}
      onDblClick={() => props.onZoom(frame)}
    >
      <span class="name">{frame.data.label}</span>
      <span>{format(frame.data.self, unit)}</span>
      <span>{format(frame.data.total, unit)}</span>
      <span class="bar" style={{ "--share": share(frame.data.total, zoom.data.total) }}>
        {format((100 * frame.data.total) / (zoom.data.total || 1), "percent")}{" "}
      </span>
      {props.onOpen && frame.parent && (
        <button
          type="button"
          class="link"
          tabIndex={-1}
          aria-label={`Ops of ${frame.data.path}`}
          onClick={() => props.onOpen?.(frame.data.path)}
        />
      )}
    </div>
  );

  return (
    <>
      <div class="tree-row heading">
        <span class="name">scope</span>
        <span>self</span>
        <span>total</span>
        <span>share</span>
      </div>
      <div
        class="scroller tree"
        role="tree"
        aria-label="Scopes"
        aria-activedescendant={`scope-${place}`}
        tabIndex={0}
        ref={ref}
        onScroll={onScroll}
        onKeyDown={onKeyDown}
      >
        <div style={{ height: `${rows.length * ROW_HEIGHT}px` }}>
          {rows.slice(first, end).map((frame, i) => row(frame, first + i))}
        </div>
      </div>
    </>
  );
}

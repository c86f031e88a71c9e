import { useEffect, useMemo } from "preact/hooks";
import { type HeatMap, range } from "../data";
import { format, share } from "../format";
import { useVisibleRows } from "../hooks";
import { Raster, type Shades } from "./shades";

const ROW_HEIGHT = 18; // As in views.css.
const MINIMAP_WIDTH = 72;

export interface Spot {
  row: number;
  column: number;
}

export function valueAt(map: HeatMap, { row, column }: Spot): number | null {
  const value = map.values[row * map.steps.length + column] ?? -1;
  return value < 0 ? null : value;
}

export const nameOfNan = (map: HeatMap) => (map.onlyFlags ? "NaN or infinity" : "NaN");

export function describeValue(map: HeatMap, spot: Spot): string {
  const value = valueAt(map, spot);
  if (value === null || !map.onlyFlags) return format(value ?? "not traced");
  return Number.isFinite(value) ? "finite" : nameOfNan(map);
}

export const describe = (map: HeatMap, spot: Spot) =>
  `step ${map.steps[spot.column]}: ${describeValue(map, spot)}`;

const clamp = (value: number, count: number) => Math.max(0, Math.min(count - 1, Math.floor(value)));

function StepLabels({ steps, left, width }: { steps: number[]; left: number; width: number }) {
  const stride = Math.max(1, Math.ceil((steps.length * 56) / Math.max(width, 1)));
  return (
    <div class="step-labels">
      <span style={{ left: `${left - 28}px` }}>step</span>
      {range(0, Math.ceil(steps.length / stride)).map((i) => (
        <span key={i} style={{ left: `${left + ((i * stride + 0.5) * width) / steps.length}px` }}>
          {steps[i * stride]}
        </span>
      ))}
    </div>
  );
}

/** The `rows` of a map with their names, beside a small picture of all of them if they scroll. */
export function HeatGrid(props: {
  map: HeatMap;
  shades: Shades;
  rows: number[];
  selected: Spot;
  onSelect: (spot: Spot) => void;
}) {
  const { map, shades, rows, selected } = props;
  const box = useVisibleRows(rows.length, ROW_HEIGHT);
  const { first, end } = box;
  const inSight = useMemo(() => rows.slice(first, end), [rows, first, end]);
  const place = rows.indexOf(selected.row);
  const columns = map.steps.length;
  const fullHeight = rows.length * ROW_HEIGHT;
  const left = Math.round(Math.min(360, box.width * 0.3));
  const width = box.width - left;

  // Scrolling must not come back here.
  useEffect(() => box.reveal(Math.max(0, place)), [selected, rows, box.height]);

  const spotAt = (to: number, column: number) => ({
    row: rows[clamp(to, rows.length)] ?? selected.row,
    column: clamp(column, columns),
  });

  function pointedSpot(event: MouseEvent): Spot {
    const { x, y } = (event.currentTarget as Element).getBoundingClientRect();
    const offset = event.clientX - x - left;
    const column = offset < 0 ? selected.column : (offset * columns) / width;
    return spotAt((event.clientY - y) / ROW_HEIGHT, column);
  }

  function onKeyDown(event: KeyboardEvent): void {
    const page = box.height / ROW_HEIGHT;
    const move = {
      ArrowUp: [-1, 0],
      ArrowDown: [1, 0],
      ArrowLeft: [0, -1],
      ArrowRight: [0, 1],
      PageUp: [-page, 0],
      PageDown: [page, 0],
      Home: [0, -columns],
      End: [0, columns],
    }[event.key];
    if (!move) return;
    event.preventDefault();
    const [down = 0, right = 0] = move;
    props.onSelect(spotAt(place + down, selected.column + right));
  }

  function onMouseMove(event: MouseEvent): void {
    const spot = pointedSpot(event);
    (event.currentTarget as HTMLElement).title = `${map.rows[spot.row]}\n${describe(map, spot)}`;
  }

  function scrollToPointer(event: MouseEvent): void {
    if (event.buttons !== 1) return;
    box.ref.current?.scrollTo({ top: (event.offsetY / box.height) * fullHeight - box.height / 2 });
  }

  const cursor = {
    top: `${place * ROW_HEIGHT}px`,
    left: `${left + (selected.column * width) / columns}px`,
    width: `${width / columns}px`,
  };
  return (
    <>
      <StepLabels steps={map.steps} left={left} width={width} />
      <div class="heat">
        <div
          class="scroller"
          role="application"
          aria-label="Heat map; the arrow keys choose a tensor and a step"
          // biome-ignore lint/a11y/noNoninteractiveTabindex: It is worked with the keys.
          tabIndex={0}
          ref={box.ref}
          onScroll={box.onScroll}
          onKeyDown={onKeyDown}
        >
          {/* biome-ignore lint/a11y: The box around it takes the keys. */}
          <div
            class="sheet"
            style={{ height: `${fullHeight}px` }}
            onClick={(event) => props.onSelect(pointedSpot(event))}
            onMouseMove={onMouseMove}
          >
            <div class="in-sight" style={{ top: `${first * ROW_HEIGHT}px` }}>
              <div style={{ width: `${left}px` }}>
                {inSight.map((row) => (
                  <div key={row} class={`row-name ${row === selected.row ? "selected" : ""}`}>
                    <bdi>{map.rows[row]}</bdi>
                  </div>
                ))}
              </div>
              <Raster
                shades={shades}
                rows={inSight}
                width={width}
                height={inSight.length * ROW_HEIGHT}
              />
            </div>
            {place >= 0 && <div class="cursor" style={cursor} />}
          </div>
        </div>
        {fullHeight > box.height && (
          <div
            class="minimap"
            aria-hidden="true"
            onMouseDown={scrollToPointer}
            onMouseMove={scrollToPointer}
          >
            <Raster shades={shades} rows={rows} width={MINIMAP_WIDTH} height={box.height} />
            <div
              style={{ top: share(box.top, fullHeight), height: share(box.height, fullHeight) }}
            />
          </div>
        )}
      </div>
    </>
  );
}

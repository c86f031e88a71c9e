import type { Unit } from "../data";
import { format, share } from "../format";
import type { Frame, Matches } from "./hierarchy";

const FRAME_HEIGHT = 24;
const LEAST_SHARE = 0.001; // Narrower frames would be under a pixel or two wide.
const LEAST_LABELLED_SHARE = 0.02;
const HUES = [212, 28, 150, 280, 350, 185, 50];

/** A scope has the hue of its branch, so that branches stand apart at any zoom. */
function hueOf(frame: Frame): number | undefined {
  const branch = frame.ancestors().findLast((one) => (one.parent?.children?.length ?? 0) > 1);
  return HUES[Math.max(0, branch?.parent?.children?.indexOf(branch) ?? 0) % HUES.length];
}

export function FlameGraph(props: {
  zoom: Frame;
  unit: Unit;
  matches: Matches | undefined;
  onZoom: (frame: Frame) => void;
}) {
  const { zoom, unit, matches } = props;
  const span = zoom.x1 - zoom.x0;
  const above = zoom.ancestors().slice(1).reverse();
  const whole = (above[0] ?? zoom).data.total;
  const frames = [
    ...above,
    ...zoom.descendants().filter((one) => one === zoom || one.x1 - one.x0 > LEAST_SHARE * span),
  ];
  const levels = 1 + frames.reduce((deepest, frame) => Math.max(deepest, frame.depth), 0);
  return (
    <div class="flame">
      <div style={{ height: `${levels * FRAME_HEIGHT}px` }}>
        {frames.map((frame) => {
          const { label, path, total, self } = frame.data;
          const isFull = frame.depth <= zoom.depth;
          const isNarrow = frame.x1 - frame.x0 < LEAST_LABELLED_SHARE * span;
          const isFaint = matches ? !matches.frames.has(frame) : frame.depth < zoom.depth;
          const amounts = `${format(total, unit)}, ${format((100 * total) / whole, "percent")} of all`;
          return (
            <button
              key={`${frame.depth} ${frame.x0} ${path}`}
              type="button"
              tabIndex={isFull || frame.parent === zoom ? 0 : -1}
              class={`${isFaint ? "faint" : ""} ${isNarrow ? "narrow" : ""}`}
              style={{
                "--hue": hueOf(frame),
                top: `${frame.depth * FRAME_HEIGHT}px`,
                left: isFull ? "0" : share(frame.x0 - zoom.x0, span),
                width: isFull ? "100%" : share(frame.x1 - frame.x0, span),
              }}
              title={`${path || label}\n${amounts}; self ${format(self, unit)}`}
              onClick={() => props.onZoom(frame)}
            >
              {label} <span>{format(total, unit)}</span>
            </button>
          );
        })}
      </div>
    </div>
  );
}

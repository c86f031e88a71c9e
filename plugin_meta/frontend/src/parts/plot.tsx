import { useEffect, useRef } from "preact/hooks";
import uPlot from "uplot";
import { useSize } from "../hooks";
import { colour, useIsDark } from "../theme";

export interface Drawing {
  data: uPlot.AlignedData;
  options: Omit<uPlot.Options, "width" | "height">;
}

export function axis(label: (value: number) => string, more: uPlot.Axis = {}): uPlot.Axis {
  const line = { stroke: colour("line"), width: 1 };
  return {
    stroke: colour("muted"),
    font: `11px ${getComputedStyle(document.body).fontFamily}`,
    grid: line,
    ticks: { show: false },
    values: (_, splits) => splits.map((value) => (value === null ? "" : label(value))),
    ...more,
  };
}

/** An x axis of indices into `steps`, since steps themselves may repeat or fall back. */
export const stepAxis = (steps: number[]) =>
  axis((index) => String(steps[index] ?? ""), {
    incrs: [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000],
    grid: { show: false },
    size: 26,
  });

export const stepScale = (steps: number[]): uPlot.Scale => ({
  time: false,
  range: [-0.5, steps.length - 0.5],
});

/** A uPlot chart that follows its box's width and the theme. `draw` and `onPoint` must be stable. */
export function Plot(props: {
  label: string;
  height: number;
  draw: () => Drawing;
  onPoint: (index: number | undefined) => void;
}) {
  const { draw, height, onPoint } = props;
  const ref = useRef<HTMLDivElement>(null);
  const { width } = useSize(ref);
  const isDark = useIsDark();
  // `draw` reads the theme's colours.
  useEffect(() => {
    if (!ref.current || width === 0) return;
    const { data, options } = draw();
    const plot = new uPlot(
      {
        ...options,
        width,
        height,
        legend: { show: false },
        cursor: { y: false, points: { show: false }, drag: { x: false, y: false } },
        hooks: { ...options.hooks, setCursor: [(self) => onPoint(self.cursor.idx ?? undefined)] },
      },
      data,
      ref.current,
    );
    return () => plot.destroy();
  }, [draw, onPoint, width, height, isDark]);
  return (
    <div
      class="plot"
      role="img"
      aria-label={props.label}
      style={{ height: `${height}px` }}
      ref={ref}
    />
  );
}

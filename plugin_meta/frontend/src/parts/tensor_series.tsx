import { useCallback, useState } from "preact/hooks";
import type uPlot from "uplot";
import { type HeatMap, range } from "../data";
import { format } from "../format";
import { colour } from "../theme";
import { Card } from "./basics";
import { describe, type Spot, valueAt } from "./heat_grid";
import { axis, type Drawing, Plot, stepAxis, stepScale } from "./plot";

/** A line cannot show a non-finite value, so its step gets a band. The chosen step gets a rule. */
function markSteps(plot: uPlot, values: (number | null)[], chosen: number): void {
  const { ctx, bbox } = plot;
  const width = Math.max(2, bbox.width / values.length);
  const band = (column: number, size: number) =>
    ctx.fillRect(plot.valToPos(column, "x", true) - size / 2, bbox.top, size, bbox.height);
  const [nan, infinite] = [colour("nan"), colour("infinite")];
  ctx.save();
  ctx.globalAlpha = 0.4;
  values.forEach((value, column) => {
    if (value === null || Number.isFinite(value)) return;
    ctx.fillStyle = Number.isNaN(value) ? nan : infinite;
    band(column, width);
  });
  ctx.globalAlpha = 0.7;
  ctx.fillStyle = colour("text");
  band(chosen, devicePixelRatio);
  ctx.restore();
}

function drawSeries(map: HeatMap, { row, column }: Spot): Drawing {
  const columns = range(0, map.steps.length);
  const values = columns.map((one) => valueAt(map, { row, column: one }));
  const line = values.map((value) => (Number.isFinite(value) ? value : null));
  const finite = line.filter((value) => value !== null);
  const [least, most] = [Math.min(...finite), Math.max(0, ...finite)];
  // Powers of ten are plotted by hand, as float32 spans more of them than uPlot's own scale.
  const isLog = least > 0 && most / least > 100;
  const yAxis = isLog
    ? axis((power) => `1e${power}`, { size: 64, incrs: [1, 2, 5, 10, 20] })
    : axis((y) => format(y), { size: 64 });
  return {
    data: [columns, isLog ? line.map((value) => value && Math.log10(value)) : line],
    options: {
      series: [{}, { stroke: colour("layer-0"), width: 2, points: { fill: colour("layer-0") } }],
      scales: { x: stepScale(map.steps), y: isLog ? {} : { range: [0, most * 1.1 || 1] } },
      axes: [stepAxis(map.steps), yAxis],
      hooks: { drawAxes: [(plot) => markSteps(plot, values, column)] },
    },
  };
}

export function TensorSeries({ map, spot }: { map: HeatMap; spot: Spot }) {
  const [pointed, setPointed] = useState<number>();
  const draw = useCallback(() => drawSeries(map, spot), [map, spot]);
  const name = map.rows[spot.row] ?? "";
  const reading = describe(map, { row: spot.row, column: pointed ?? spot.column });
  return (
    <Card title={name} class="series" action={<output>{reading}</output>}>
      <Plot label={`${name} by step`} height={150} draw={draw} onPoint={setPointed} />
    </Card>
  );
}

// A heat map's values as bytes that grow with how alarming they are, and as pixels.
import { interpolateGnBu } from "d3-scale-chromatic";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { type HeatMap, range } from "../data";
import { colour, useIsDark } from "../theme";
import { Key } from "./basics";

const UNKNOWN = 0;
const ZERO = 1;
const LOWEST = 2;
const HIGHEST = 253;
const INFINITE = 254;
const NAN = 255;

export interface Shades {
  columns: number;
  cells: Uint8Array;
  decades: [number, number] | undefined; // The ends of the scale, if there is a positive value.
}

/** Leaves out the extremes: one overflowing step would otherwise flatten all the others. */
function findDecades(values: Float32Array): Shades["decades"] {
  const stride = values.length > 100_000 ? 101 : 1;
  const sample = range(0, Math.ceil(values.length / stride))
    .map((i) => values[i * stride] ?? 0)
    .filter((value) => value > 0 && value < Infinity)
    .sort((a, b) => a - b);
  const at = (rank: number) => Math.log10(sample[Math.floor(rank * sample.length)] ?? 1);
  const low = Math.floor(at(0.01));
  return sample.length > 0 ? [low, Math.max(low + 1, Math.ceil(at(0.99)))] : undefined;
}

export function shade({ values, steps }: HeatMap): Shades {
  const decades = findDecades(values);
  const [low, high] = decades ?? [0, 1];
  const perDecade = (HIGHEST - LOWEST) / (high - low);
  const cells = new Uint8Array(values.length);
  for (let i = 0; i < values.length; i++) {
    const value = values[i] ?? -1;
    if (value > 0 && value < Infinity) {
      cells[i] = Math.min(HIGHEST, LOWEST + Math.max(0, (Math.log10(value) - low) * perDecade));
    } else {
      cells[i] = value < 0 ? UNKNOWN : value === 0 ? ZERO : value > 0 ? INFINITE : NAN;
    }
  }
  return { columns: steps.length, cells, decades };
}

/** Small values lie close to the page's background in either theme. */
const ramp = (part: number, isDark: boolean) =>
  interpolateGnBu(isDark ? 1 - 0.85 * part : 0.1 + 0.9 * part);

/** The pixel of each shade. */
function makePalette(isDark: boolean): Uint32Array {
  const context = new OffscreenCanvas(NAN + 1, 1).getContext("2d");
  if (!context) return new Uint32Array();
  const special: Record<number, string> = {
    [UNKNOWN]: colour("unknown"),
    [ZERO]: colour("zero"),
    [INFINITE]: colour("infinite"),
    [NAN]: colour("nan"),
  };
  for (const one of range(0, NAN + 1)) {
    context.fillStyle = special[one] ?? ramp((one - LOWEST) / (HIGHEST - LOWEST), isDark);
    context.fillRect(one, 0, 1, 1);
  }
  return new Uint32Array(context.getImageData(0, 0, NAN + 1, 1).data.buffer);
}

/** Where cells outnumber pixels, a pixel shows the worst of them, so no NaN is ever hidden. */
function pool({ columns, cells }: Shades, rows: number[], width: number, height: number) {
  const pooled = new Uint8Array(width * height);
  const xOf = Uint32Array.from(range(0, columns), (column) => (column * width) / columns);
  rows.forEach((row, place) => {
    const line = Math.floor((place * height) / rows.length) * width;
    for (let column = 0; column < columns; column++) {
      const pixel = line + (xOf[column] ?? 0);
      pooled[pixel] = Math.max(pooled[pixel] ?? 0, cells[row * columns + column] ?? 0);
    }
  });
  return pooled;
}

/** `rows` of the map, stretched or pooled to a size in CSS pixels. */
export function Raster(props: { shades: Shades; rows: number[]; width: number; height: number }) {
  const { shades, rows } = props;
  const ref = useRef<HTMLCanvasElement>(null);
  const isDark = useIsDark();
  const palette = useMemo(() => makePalette(isDark), [isDark]);
  const width = Math.max(0, Math.min(shades.columns, Math.floor(props.width)));
  const height = Math.min(rows.length, Math.floor(props.height));
  useLayoutEffect(() => {
    if (width === 0 || height === 0) return;
    const image = new ImageData(width, height);
    const pixels = new Uint32Array(image.data.buffer);
    pool(shades, rows, width, height).forEach((one, i) => {
      pixels[i] = palette[one] ?? 0;
    });
    ref.current?.getContext("2d")?.putImageData(image, 0, 0);
  }, [shades, rows, width, height, palette]);
  const style = { width: `${props.width}px`, height: `${props.height}px` };
  return <canvas class="raster" ref={ref} width={width} height={height} style={style} />;
}

export function ShadeLegend({ decades, nan }: Shades & { nan: string }) {
  const isDark = useIsDark();
  const stops = range(0, 9).map((i) => ramp(i / 8, isDark));
  return (
    <div class="legend">
      {decades && (
        <span class="key">
          ≤ 1e{decades[0]}
          <i class="ramp" style={{ background: `linear-gradient(to right, ${stops})` }} />≥ 1e
          {decades[1]}
        </span>
      )}
      <Key colour="zero">{decades ? "zero" : "finite"}</Key>
      {nan === "NaN" && <Key colour="infinite">infinite</Key>}
      <Key colour="nan">{nan}</Key>
      <Key colour="unknown">not traced</Key>
    </div>
  );
}

import { useLayoutEffect, useRef } from "preact/hooks";
import { useSize } from "../hooks";
import { useIsDark } from "../theme";

/** Sizes a canvas for the screen's pixels, which also clears it. */
export function prepare(canvas: HTMLCanvasElement | null, width: number, height: number) {
  const context = canvas?.getContext("2d");
  if (!canvas || !context || width === 0) return undefined;
  canvas.width = width * devicePixelRatio;
  canvas.height = height * devicePixelRatio;
  canvas.style.width = `${width}px`;
  canvas.style.height = `${height}px`;
  context.scale(devicePixelRatio, devicePixelRatio);
  context.font = `11px ${getComputedStyle(document.body).fontFamily}`;
  context.textBaseline = "middle";
  return context;
}

/** A drawing that follows its box's width, the theme and the values of `drawsAnew`. */
export function Canvas(props: {
  label: string;
  height: number;
  draw: (context: CanvasRenderingContext2D, width: number) => void;
  drawsAnew: unknown[];
  onPoint: (x: number, y: number, width: number) => void;
  onClick: () => void;
}) {
  const box = useRef<HTMLDivElement>(null);
  const canvas = useRef<HTMLCanvasElement>(null);
  const { width } = useSize(box);
  const isDark = useIsDark();
  useLayoutEffect(() => {
    const context = prepare(canvas.current, width, props.height);
    if (context) props.draw(context, width);
  }, [width, props.height, isDark, ...props.drawsAnew]);
  return (
    <div class="plot" style={{ height: `${props.height}px` }} ref={box}>
      <canvas
        role="img"
        aria-label={props.label}
        ref={canvas}
        onMouseMove={(event) => props.onPoint(event.offsetX, event.offsetY, width)}
        onClick={props.onClick}
      />
    </div>
  );
}

import type { RefObject } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";

/** A value outside the components, which are drawn again when it is set. */
export class Shared<T> {
  private readonly listeners = new Set<(value: T) => void>();

  constructor(public value: T) {}

  set(value: T): void {
    this.value = value;
    for (const listener of this.listeners) listener(value);
  }

  listen(listener: (value: T) => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }
}

export function useShared<T>(shared: Shared<T>): T {
  const [, setValue] = useState(shared.value);
  useLayoutEffect(() => shared.listen(setValue), [shared]);
  return shared.value;
}

export function useSize(ref: RefObject<HTMLElement | null>): { width: number; height: number } {
  const [size, setSize] = useState({ width: 0, height: 0 });
  useEffect(() => {
    const element = ref.current;
    if (!element) return;
    const observer = new ResizeObserver(() =>
      setSize({ width: element.clientWidth, height: element.clientHeight }),
    );
    observer.observe(element);
    return () => observer.disconnect();
  }, [ref]);
  return size;
}

/** For a scrolling list of equally high rows, of which only those in sight are drawn. */
export function useVisibleRows(count: number, rowHeight: number) {
  const spare = 6;
  const ref = useRef<HTMLDivElement>(null);
  const { width, height } = useSize(ref);
  const [top, setTop] = useState(0);
  const length = Math.ceil(height / rowHeight) + 2 * spare;
  const first = Math.max(0, Math.min(Math.floor(top / rowHeight) - spare, count - length));
  const end = Math.min(count, first + length);

  /** Centres a row, unless it is in sight. */
  function reveal(row: number): void {
    const box = ref.current;
    if (!box) return;
    const offset = row * rowHeight - box.scrollTop;
    if (offset >= 0 && offset + rowHeight <= box.clientHeight) return;
    box.scrollTop = (row + 0.5) * rowHeight - box.clientHeight / 2;
  }

  const onScroll = () => setTop(ref.current?.scrollTop ?? 0);
  return { ref, onScroll, reveal, first, end, top, width, height };
}

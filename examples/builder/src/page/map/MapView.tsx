import { clamp } from "@jgengine/core";
import type { TerritoryCell } from "@jgengine/core/world/territory";
import { type KeyboardEvent, type ReactNode, useEffect, useEffectEvent, useRef } from "react";
import { type Camera, pointAt } from "./camera.js";
import { createSceneDrawer, type Scene } from "./drawScene.js";
import { useGestures } from "./useGestures.js";

const ARROWS: Readonly<Record<string, readonly [x: number, z: number] | undefined>> = {
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
};

interface MapViewProps {
  readonly scene: Scene;
  /** A finger cannot hover, so its first tap then only moves the cursor. */
  readonly hasPreview: boolean;
  readonly onCamera: (change: (camera: Camera) => Camera) => void;
  readonly onCursor: (cell: TerritoryCell | null) => void;
  readonly onAct: (cell: TerritoryCell) => void;
}

export function MapView({ scene, hasPreview, onCamera, onCursor, onAct }: MapViewProps): ReactNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  const { camera, cursor } = scene;
  const latest = useEffectEvent(() => scene);

  useEffect(() => {
    const element = canvas.current as HTMLCanvasElement;
    const draw = createSceneDrawer(element);
    const calm = matchMedia("(prefers-reduced-motion: reduce)");
    let drawn: Scene | undefined;
    let frame = requestAnimationFrame(function tick(nowMs) {
      frame = requestAnimationFrame(tick);
      if (!calm.matches) draw(latest(), nowMs);
      else if (drawn !== latest()) draw({ ...latest(), popup: null }, 0);
      drawn = latest();
    });
    const sizes = new ResizeObserver(() =>
      onCamera((last) => ({ ...last, width: element.clientWidth, height: element.clientHeight })),
    );
    sizes.observe(element);
    return () => {
      cancelAnimationFrame(frame);
      sizes.disconnect();
    };
  }, [onCamera]);

  function cellAt(left: number, top: number): TerritoryCell {
    const { x, z } = pointAt(camera, left - camera.width / 2, top - camera.height / 2);
    return { x: Math.floor(x), z: Math.floor(z) };
  }

  const isCursor = (cell: TerritoryCell): boolean => cell.x === cursor?.x && cell.z === cursor.z;

  useGestures(canvas, {
    drag: (right, down) => onCamera((last) => ({ ...last, ...pointAt(last, -right, -down) })),
    zoom: zoomBy,
    hover(left, top) {
      const cell = cellAt(left, top);
      if (!isCursor(cell)) onCursor(cell);
    },
    tap(left, top, isFinger) {
      const cell = cellAt(left, top);
      if (isFinger && hasPreview && !isCursor(cell)) onCursor(cell);
      else onAct(cell);
    },
  });

  /** By keyboard the cursor is the cell in the middle, and the map moves under it. */
  function steer(event: KeyboardEvent): void {
    const step = ARROWS[event.key];
    const middle = { x: Math.floor(camera.x) + (step?.[0] ?? 0), z: Math.floor(camera.z) + (step?.[1] ?? 0) };
    if (event.key === "Enter") onAct(cursor ?? middle);
    if (event.key === "+" || event.key === "-") zoomBy(event.key === "+" ? 1.2 : 1 / 1.2);
    if (!step) return;
    onCamera((last) => ({ ...last, x: middle.x + 0.5, z: middle.z + 0.5 }));
    onCursor(middle);
  }

  function zoomBy(factor: number): void {
    // A large screen may not zoom out as far, which bounds the cells to draw and the chunks to follow.
    const widest = clamp(camera.width / 2200, 0.6, 1.25);
    onCamera((last) => ({ ...last, zoom: clamp(last.zoom * factor, widest, 2.5) }));
  }

  return (
    <canvas
      ref={canvas}
      className="map"
      tabIndex={0}
      aria-label="The map. Arrow keys move, Enter acts, and plus and minus zoom."
      onPointerLeave={({ pointerType }) => pointerType !== "touch" && onCursor(null)}
      onWheel={(event) => zoomBy(Math.exp(-event.deltaY / 800))}
      onKeyDown={steer}
    />
  );
}

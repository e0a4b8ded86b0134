import { checkNumber } from "@jgengine/core/internal";
import { type ReactNode, useEffect, useLayoutEffect, useRef } from "react";
import { useGameContext } from "../../provider.js";
import { useRethrow } from "../../useRethrow.js";
import { Styles } from "../skin/Styles.js";
import { createMapPainter, type MapOptions } from "./createMapPainter.js";

/** What `Minimap` takes. */
export interface MinimapProps extends MapOptions {
  readonly label?: string;
}

const CSS = `
.jg-minimap { display: block; box-sizing: content-box; width: var(--jg-map-size, clamp(88px, 26cqmin, 168px)); aspect-ratio: 1; border: 3px solid var(--jg-surface); border-radius: 50%; background: var(--jg-panel); box-shadow: 0 0 0 1px var(--jg-border), 0 4px 16px #0004; color: var(--jg-accent); }`;

/**
 * A round map of what is near the player. It is a 2D canvas, drawn in frames in which the world has changed, with no
 * React render.
 * @capability Show a minimap
 */
export function Minimap({ label = "Map", ...options }: MinimapProps): ReactNode {
  checkNumber("Minimap's radius", options.radius ?? 40, 0.1);
  const ctx = useGameContext();
  const canvas = useRef<HTMLCanvasElement>(null);
  const latest = useRef({ options, drawnVersion: -1 });
  const rethrow = useRethrow();
  useLayoutEffect(() => {
    latest.current = { options, drawnVersion: -1 };
  });

  useEffect(() => {
    const view = window;
    const element = canvas.current as HTMLCanvasElement;
    const paint = createMapPainter(element, ctx);
    const resizes = new view.ResizeObserver(() => {
      latest.current.drawnVersion = -1;
    });
    resizes.observe(element);
    let request = view.requestAnimationFrame(function draw() {
      try {
        if (latest.current.drawnVersion !== ctx.version()) paint(latest.current.options);
        latest.current.drawnVersion = ctx.version();
        request = view.requestAnimationFrame(draw);
      } catch (error) {
        rethrow(error);
      }
    });
    return () => {
      resizes.disconnect();
      view.cancelAnimationFrame(request);
    };
  }, [ctx, rethrow]);

  return (
    <>
      <Styles name="minimap" css={CSS} />
      <canvas ref={canvas} className="jg-minimap" width={1} height={1} role="img" aria-label={label} />
    </>
  );
}

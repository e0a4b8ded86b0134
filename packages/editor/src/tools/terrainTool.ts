import type { TerrainStroke } from "@jgengine/core/scene";
import { MathUtils, Vector3 } from "three";
import { COLORS, Strand } from "../viewport/signParts.js";
import { tidy } from "./places.js";
import type { Pointer, Stage, Tool } from "./tool.js";

/** The least and the most radius of a brush, in metres. */
export const BRUSH_RADII = [1, 32] as const;
/** Dabs are this share of the radius apart, and a brush that rests makes one each time this many seconds pass. */
const [SPACING, REST_SECONDS] = [0.25, 0.15];
const RING_POINTS = 48;
const SCULPTABLE = ["flat", "heightfield", "environment"];
const SHIFTED = { raise: "lower", lower: "raise", flatten: "smooth", smooth: "flatten" } as const;

/** Sculpts the ground under a ring. Shift swaps raising with lowering, and flattening with smoothing. */
export function terrainTool(stage: Stage): Tool {
  const { store } = stage;
  const ring = new Strand(COLORS.handle);
  let middle: Vector3 | null = null;
  let stroke: { settings: Omit<TerrainStroke, "points">; last: Vector3; restSeconds: number } | undefined;

  function dab(settings: Omit<TerrainStroke, "points">, places: readonly Vector3[], extend: boolean): boolean {
    const points = places.map(({ x, z }) => [tidy(x), tidy(z)] as const);
    return store.run({ type: "sculpt", stroke: { ...settings, points }, extend }, { merge: "stroke" }).ok;
  }

  function hover(pointer: Pointer | null): void {
    middle = pointer && stage.groundAt(pointer);
  }

  return {
    object: ring,
    hover,
    press(pointer) {
      hover(pointer);
      if (!middle) return;
      const { kind = "flat" } = store.playable?.game.world ?? {};
      if (!SCULPTABLE.includes(kind))
        return store.set({ notice: { text: `The ground of a ${kind} world cannot be sculpted.`, isError: true } });
      const { brush } = store.get();
      const settings = { ...brush, brush: pointer.shift ? SHIFTED[brush.brush] : brush.brush };
      if (dab(settings, [middle], false)) stroke = { settings, last: middle.clone().setY(0), restSeconds: 0 };
    },
    drag(pointer) {
      hover(pointer);
      if (!stroke || !middle) return;
      // The same line gets the same dabs, however many events tell of it.
      const spacing = SPACING * stroke.settings.radius;
      const step = middle.clone().setY(0).sub(stroke.last);
      const count = Math.floor(step.length() / spacing);
      if (count === 0) return;
      step.setLength(spacing);
      const { last } = stroke;
      const places = Array.from({ length: count }, () => last.add(step).clone());
      dab(stroke.settings, places, true);
      stroke.restSeconds = 0;
    },
    release() {
      store.session.endMerge();
      stroke = undefined;
    },
    key({ code }) {
      const by = { BracketLeft: 0.8, BracketRight: 1.25 }[code];
      const { brush } = store.get();
      if (by === undefined) return false;
      const radius = Math.round(10 * MathUtils.clamp(brush.radius * by, ...BRUSH_RADII)) / 10;
      store.set({ brush: { ...brush, radius } });
      return true;
    },
    cancel() {
      if (!stroke) return false;
      store.session.cancelMerge();
      stroke = undefined;
      return true;
    },
    update(seconds) {
      if (stroke && middle) {
        stroke.restSeconds += seconds;
        if (stroke.restSeconds >= REST_SECONDS && dab(stroke.settings, [middle], true)) stroke.restSeconds = 0;
      }
      const { x = 0, z = 0 } = middle ?? {};
      const points = Array.from({ length: middle ? RING_POINTS + 1 : 0 }, (_, at) => {
        const point = new Vector3().setFromCylindricalCoords(
          store.get().brush.radius,
          (2 * Math.PI * at) / RING_POINTS,
          0,
        );
        return point.set(x + point.x, stage.groundHeightAt(x + point.x, z + point.z), z + point.z);
      });
      ring.lay(points);
    },
    dispose: () => ring.geometry.dispose(),
  };
}

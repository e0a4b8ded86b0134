import { rotate } from "../../math/quat.js";
import { cos } from "../../math/trig.js";
import { normalize, ZERO } from "../../math/vec3.js";
import type { BodyShape, QueryFilter } from "../../physics/backendTypes.js";
import { expectSame } from "../expectations.js";
import { BALL, CUBE, DOWN, expectNear, flatMesh, type PhysicsChecks } from "./physicsTrial.js";

const CAPSULE: BodyShape = { kind: "capsule", radius: 0.25, halfHeight: 0.75 };

/** A pyramid whose tip points down, one metre below its position. */
export const SPIKE: BodyShape = { kind: "convex", points: [0, -1, 0, 1, 1, 1, -1, 1, 1, 1, 1, -1, -1, 1, -1] };

/** Rays, sweeps and overlaps. */
export const QUERY_CHECKS: PhysicsChecks = {
  "a ray meets each shape in the tick that it was added"(trial) {
    const tops: [BodyShape, number][] = [
      [BALL, 0.5],
      [CUBE, 0.5],
      [CAPSULE, 1],
      [SPIKE, 1],
      [flatMesh(3), 0],
    ];
    for (const [index, [shape, top]] of tops.entries()) {
      const body = trial.fix(shape, [index * 5, 0, 0]);
      const ray = { origin: [index * 5, 4, 0], direction: [0, -3, 0] } as const;
      const hit = trial.backend.raycast({ ...ray, maxDistance: 10 });
      expectSame(`The body under a ray at a ${shape.kind}`, hit?.body, body);
      expectNear(`The distance to a ${shape.kind}`, hit?.distance, 4 - top, 1e-3);
      expectNear(`The point on a ${shape.kind}`, hit?.point, [index * 5, top, 0], 1e-3);
      expectNear(`The normal of a ${shape.kind}`, hit?.normal, [0, 1, 0], 1e-2);
      expectSame("A ray that is too short", trial.backend.raycast({ ...ray, maxDistance: 2.9 }), null);
    }
  },
  "a heightfield has its columns along X and its rows along Z"(trial) {
    trial.fix({ kind: "heightfield", rows: 2, columns: 3, heights: [0, 1, 2, 4, 5, 6], width: 8, depth: 4 }, [0, 1, 0]);
    const hit = trial.backend.raycast({ origin: [1, 10, -1.5], direction: DOWN, maxDistance: 20 });
    expectNear("The point", hit?.point, [1, 2.75, -1.5], 1e-3);
    expectNear("The normal", hit?.normal, normalize([-0.25, 1, -1]), 1e-3);
  },
  "queries see a move and a removal at once"(trial) {
    const ball = trial.add(BALL, ZERO);
    const under = (x: number) => trial.backend.raycast({ origin: [x, 5, 0], direction: DOWN, maxDistance: 9 })?.body;
    trial.run(0.05);
    trial.backend.setMotion(ball, { position: [20, 0, 0] });
    expectSame("What is at the old place and the new", [under(0), under(20)], [undefined, ball]);
    expectSame("The overlap at the new place", trial.backend.overlap({ shape: CUBE, position: [20, 0, 0] }), [ball]);
    trial.backend.removeBody(ball);
    expectSame("What is there after the removal", under(20), undefined);
  },
  "shapes sweep onto a slope, and get its normal"(trial) {
    const normal = rotate(trial.slope(0.6), [0, 1, 0]);
    const clearances: [BodyShape, number][] = [
      [BALL, 0.5 / cos(0.6)],
      [CAPSULE, 0.75 + 0.25 / cos(0.6)],
      [CUBE, 0.5 - (0.5 * normal[0]) / normal[1]],
      [SPIKE, 1],
    ];
    for (const [shape, clearance] of clearances) {
      const hit = trial.backend.shapecast({ shape, position: [0, 5, 0], direction: DOWN, maxDistance: 10 });
      expectNear(`The distance of a ${shape.kind}`, hit?.distance, 5 - clearance, 5e-3);
      expectNear(`The normal under a ${shape.kind}`, hit?.normal, normal, 1e-2);
      const offSlope = hit ? hit.point[0] * normal[0] + hit.point[1] * normal[1] : undefined;
      expectNear(`The height over the slope of a ${shape.kind}'s point`, offSlope, 0, 5e-3);
    }
  },
  "a sweep just over a mesh meets none of its seams"(trial) {
    trial.fix(flatMesh(12), ZERO);
    const sweep = { shape: CAPSULE, position: [-5, 1.01, -4], direction: [1, 0, 0.7], maxDistance: 10 } as const;
    expectSame("The hit", trial.backend.shapecast(sweep), null);
  },
  "what starts inside a body hits it at 0, unless it sweeps out"(trial) {
    trial.floor();
    const sunk = { shape: BALL, position: [0, 0.4, 0], maxDistance: 1 } as const;
    const hit = trial.backend.shapecast({ ...sunk, direction: DOWN });
    expectSame("The distance going in", hit?.distance, 0);
    expectNear("The normal going in", hit?.normal, [0, 1, 0], 1e-2);
    expectSame("The hit going out", trial.backend.shapecast({ ...sunk, direction: [0, 1, 0] }), null);
    const ray = trial.backend.raycast({ origin: [0, -0.2, 0], direction: [0, 1, 0], maxDistance: 1 });
    expectSame("The distance of a ray", ray?.distance, 0);
  },
  "an overlap goes by shapes, not by their bounds"(trial) {
    const balls = [trial.fix(BALL, [0.9, 0, 0]), trial.fix(BALL, [0, -0.9, 0])];
    trial.fix(BALL, [0.8, 0.8, 0]);
    expectSame("The bodies", trial.backend.overlap({ shape: BALL, position: ZERO }), balls);
  },
  "queries keep to their filter"(trial) {
    const sensor = trial.fix(CUBE, [0, 6, 0], { sensor: true });
    const top = trial.add(CUBE, [0, 4, 0], { layers: 2, mask: 0 });
    const middle = trial.add(CUBE, [0, 2, 0], { kind: "kinematic" });
    const bottom = trial.fix(CUBE, ZERO);
    const cases: [QueryFilter, number[]][] = [
      [{}, [top, middle, bottom]],
      [{ sensors: true }, [sensor, top, middle, bottom]],
      [{ mask: 1 }, [middle, bottom]],
      [{ exclude: [top, middle] }, [bottom]],
      [{ kinds: ["kinematic"] }, [middle]],
    ];
    for (const [filter, bodies] of cases) {
      const path = { ...filter, direction: DOWN, maxDistance: 20 };
      const found = {
        ray: trial.backend.raycast({ ...path, origin: [0, 10, 0] })?.body,
        sweep: trial.backend.shapecast({ ...path, shape: BALL, position: [0, 10, 0] })?.body,
        overlap: trial.backend.overlap({ ...filter, shape: { kind: "sphere", radius: 9 }, position: ZERO }),
      };
      expectSame(`With ${JSON.stringify(filter)}, the`, found, { ray: bodies[0], sweep: bodies[0], overlap: bodies });
    }
  },
};

import { checkString } from "../../base/checkOptions.js";
import { describeValue } from "../../codec/plainValue.js";
import type { BodyHandle, PhysicsHit } from "../../physics/backendTypes.js";
import { checkOverlap, checkRay, checkShapecast } from "../../physics/checkQuery.js";
import { extentOf } from "./checkEntityBody.js";
import { GROUND, nameOf, OWNERS, targetNamed } from "./physicsTargets.js";
import type { GameContextPhysics, PhysicsTarget, WorldHit, WorldQueries, WorldQuery } from "./physicsTypes.js";
import type { Probe } from "./probe.js";

/** Makes the queries of `ctx.physics`. `probe` gives one that is up to date. */
export function createWorldQueries(
  probe: () => Probe,
): Pick<GameContextPhysics, "raycast" | "shapecast" | "overlap" | "queries"> {
  const queries: WorldQueries = {
    body: (handle) => probe().body(handle),
    raycast(query) {
      const ray = checkRay(query);
      return probe().cast(ray, ray.origin, 0, (backend, part) => backend.raycast(part));
    },
    shapecast(query) {
      const sweep = checkShapecast(query);
      return probe().cast(sweep, sweep.position, extentOf(sweep.shape).reach, (backend, part) =>
        backend.shapecast(part),
      );
    },
    overlap: (query) => probe().overlap(checkOverlap(query)),
    idOf(handle) {
      const target = probe().targetOf(handle);
      return target ? nameOf(target) : null;
    },
    handleOf(name) {
      const target = targetNamed(name);
      return target === GROUND ? null : (probe().handleOf(target) ?? null);
    },
  };

  function byHandles<T extends WorldQuery<object>>(
    name: string,
    query: T,
  ): Omit<T, "exclude"> & { exclude: BodyHandle[] } {
    const ids = query?.exclude ?? [];
    if (!Array.isArray(ids)) throw new TypeError(`${name}.exclude must be an array of ids, not ${describeValue(ids)}.`);
    const handles = ids.flatMap((id) =>
      OWNERS.flatMap((kind) => probe().handleOf({ kind, id: checkString(`Each of ${name}.exclude`, id) }) ?? []),
    );
    return { ...query, exclude: handles };
  }

  const targetOf = (handle: BodyHandle): PhysicsTarget => probe().targetOf(handle) ?? GROUND;
  const byId = (hit: PhysicsHit | null): WorldHit | null =>
    hit && { ...targetOf(hit.body), distance: hit.distance, point: hit.point, normal: hit.normal };

  return {
    queries,
    raycast: (query) => byId(queries.raycast(byHandles("raycast", query))),
    shapecast: (query) => byId(queries.shapecast(byHandles("shapecast", query))),
    overlap(query) {
      const targets = new Set(queries.overlap(byHandles("overlap", query)).map(targetOf));
      return [...targets].sort((a, b) => (nameOf(a) < nameOf(b) ? -1 : 1));
    },
  };
}

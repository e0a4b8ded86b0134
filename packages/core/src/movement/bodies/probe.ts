// Queries must see writes that may yet be undone, and must not change the stepped backend. So they have one of their
// own, which is never stepped. It holds scenery and every body, except dynamic ones that the stepped backend has in the
// right place: for those, that one is asked. A handle of the first is doubled, and one of the second doubled plus one.

import { addScaled, type Vec3 } from "../../math/vec3.js";
import type {
  BodyHandle,
  BodyMotion,
  OverlapQuery,
  PhysicsBackend,
  PhysicsHit,
  QueryFilter,
  RayQuery,
} from "../../physics/backendTypes.js";
import { type BodyRows, type FullPose, sameNumbers } from "./bodyRows.js";
import { type CheckedBody, extentOf } from "./checkEntityBody.js";
import { TILE } from "./groundTile.js";
import type { LiveBodies } from "./liveBodies.js";
import type { PhysicsParts } from "./openPhysics.js";
import { GROUND, type Stage, stageOf } from "./physicsTargets.js";
import type { PhysicsTarget } from "./physicsTypes.js";
import { MAX_GROUND_REACH, Scenery, tilesAround } from "./scenery.js";

/** A ray or a sweep meets the ground and objects within this many metres of its start. */
const MAX_MARCH = 1024;
const IDLE_TILES = 1024;
const DYNAMIC = ["dynamic"] as const;

type Filter = Required<QueryFilter>;
type Path = Filter & Pick<RayQuery, "direction" | "maxDistance">;

/** Answers checked queries about a world. */
export class Probe {
  /** The entities that were written since the last query. */
  readonly changed: Set<string>;
  private readonly targets = new Map<BodyHandle, PhysicsTarget>();
  private readonly held = new Map<
    string,
    { readonly body: CheckedBody; readonly handle: BodyHandle; pose: FullPose }
  >();
  /** By entity, the stepped backend's bodies that are out of date. */
  private readonly stale = new Map<string, BodyHandle>();
  private readonly stage: Stage;
  private readonly scenery: Scenery;

  constructor(
    private readonly backend: PhysicsBackend,
    parts: PhysicsParts,
    private readonly rows: BodyRows,
    private readonly live: () => LiveBodies | undefined,
  ) {
    this.changed = new Set(rows.bodies.keys());
    this.stage = stageOf(backend, this.targets);
    this.scenery = new Scenery(this.stage, parts.rules, parts.state.allObjects, { walls: false });
  }

  /** How many changes wait for the next query. */
  get backlog(): number {
    return this.changed.size + this.scenery.changed.size;
  }

  /** Call it before anything below. */
  sync(): this {
    this.scenery.sync();
    this.scenery.trim(IDLE_TILES);
    for (const id of this.changed) this.follow(id);
    if (this.changed.size > 0) this.changed.clear();
    return this;
  }

  targetOf(handle: BodyHandle): PhysicsTarget | undefined {
    const targets = handle % 2 ? this.live()?.targets : this.targets;
    return (
      targets?.get(Math.floor(handle / 2)) ?? (handle % 2 === 0 && this.backend.body(handle / 2) ? GROUND : undefined)
    );
  }

  handleOf({ kind, id }: PhysicsTarget): BodyHandle | undefined {
    const own = kind === "object" ? this.scenery.handleOf(id) : this.held.get(id)?.handle;
    if (own !== undefined) return 2 * own;
    const live = kind === "entity" && this.rows.bodies.has(id) ? this.live()?.byId.get(id) : undefined;
    return live && 2 * live.handle + 1;
  }

  body(handle: BodyHandle): BodyMotion | null {
    const target = this.targetOf(handle);
    if (target?.kind !== "entity") return target ? this.backend.body(handle / 2) : null;
    const body = this.rows.bodies.get(target.id);
    return body ? this.rows.motionOf(target.id, body) : null;
  }

  /** Casts in ever longer stretches, so that a ray which soon hits loads little ground. */
  cast<T extends Path>(
    query: T,
    from: Vec3,
    reach: number,
    ask: (backend: PhysicsBackend, query: T) => PhysicsHit | null,
  ): PhysicsHit | null {
    const own = this.forOwn(query);
    let hit: PhysicsHit | null = null;
    for (let covered = 0, length = TILE; ; length = length < MAX_MARCH ? 2 * length : Infinity) {
      const maxDistance = Math.min(length, query.maxDistance);
      for (; covered < MAX_MARCH && (covered === 0 || covered < maxDistance); covered += TILE) {
        const half = Math.min(TILE, maxDistance - covered) / 2;
        const across = half * Math.max(Math.abs(query.direction[0]), Math.abs(query.direction[2]));
        this.cover(query, addScaled(from, query.direction, covered + half), reach + across);
      }
      hit = ask(this.backend, { ...own, maxDistance });
      if (hit || maxDistance === query.maxDistance) break;
    }
    const live = this.liveFor(query);
    const other = live && ask(live, this.forLive(query));
    if (other && (!hit || other.distance < hit.distance)) return { ...other, body: 2 * other.body + 1 };
    return hit && { ...hit, body: 2 * hit.body };
  }

  overlap(query: Required<OverlapQuery>): BodyHandle[] {
    this.cover(query, query.position, extentOf(query.shape).reach);
    const own = this.backend.overlap(this.forOwn(query)).map((handle) => 2 * handle);
    const others = this.liveFor(query)?.overlap(this.forLive(query)) ?? [];
    return [...own, ...others.map((handle) => 2 * handle + 1)].sort((a, b) => a - b);
  }

  close(): void {
    this.scenery.close();
    this.backend.dispose();
  }

  private cover({ mask, kinds }: Filter, [x, , z]: Vec3, reach: number): void {
    if ((mask & 1) === 0 || !kinds.includes("static")) return;
    this.scenery.cover(tilesAround(x, z, Math.min(reach, MAX_GROUND_REACH)));
    if (reach > MAX_GROUND_REACH) this.scenery.coverObjects(x, z, reach);
  }

  private liveFor({ kinds }: Filter): PhysicsBackend | undefined {
    return kinds.includes("dynamic") && this.held.size < this.rows.bodies.size ? this.live()?.backend : undefined;
  }

  private forOwn<T extends Filter>(query: T): T {
    return { ...query, exclude: query.exclude.filter((handle) => handle % 2 === 0).map((handle) => handle / 2) };
  }

  private forLive<T extends Filter>(query: T): T {
    const given = query.exclude.filter((handle) => handle % 2 === 1).map((handle) => (handle - 1) / 2);
    return { ...query, kinds: DYNAMIC, exclude: [...given, ...this.stale.values()] };
  }

  private follow(id: string): void {
    const body = this.rows.bodies.get(id);
    const pose = body && this.rows.poseOf(id);
    const known = this.live()?.byId.get(id);
    const live = known?.body.properties.kind === "dynamic" ? known : undefined;
    const isThere = pose !== undefined && live !== undefined && live.body === body && sameNumbers(pose, live.pose);
    if (live && !isThere) this.stale.set(id, live.handle);
    else this.stale.delete(id);

    const held = this.held.get(id);
    if (held && (isThere || held.body !== body)) {
      this.stage.remove(held.handle);
      this.held.delete(id);
    }
    if (!body || !pose || isThere || (held?.body === body && sameNumbers(pose, held.pose))) return;
    const { position, rotation } = this.rows.motionOf(id, body);
    if (held?.body === body) {
      this.backend.setMotion(held.handle, { position, rotation });
      held.pose = pose;
    } else {
      const handle = this.stage.add({ kind: "entity", id }, { ...body.properties, position, rotation });
      this.held.set(id, { body, handle, pose });
    }
  }
}

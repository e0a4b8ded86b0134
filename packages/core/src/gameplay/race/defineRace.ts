import { checkList, checkNumber, checkString } from "../../base/checkOptions.js";
import { valuesEqual } from "../../codec/plainValue.js";
import { distanceBetween, type Vec3 } from "../../math/vec3.js";
import type { System } from "../../sim/systems.js";
import type { HasState } from "../../state/worldState.js";
import { atomically, type PartContext, partTable } from "../partContext.js";
import { systemGuard } from "../systemGuard.js";
import { entryShare, type RaceTrack, raceTrack } from "./raceTrack.js";

/** How one racer is doing. Times are in game seconds. */
export interface RaceStanding {
  readonly id: string;
  /** From 1. */
  readonly place: number;
  /** The lap that they are on, from 1. */
  readonly lap: number;
  /** The index of the checkpoint that they must take next. */
  readonly nextCheckpoint: number;
  readonly lapTimes: readonly number[];
  /** From the start to their finish, or null. */
  readonly finishTime: number | null;
}

/**
 * A race of entities. Put its `system` in the game's `systems`. Everyone hears `race.checkpoint`, `race.lap` and
 * `race.finished`, each `{ key, id, checkpoint, lap, time }`.
 */
export interface Race {
  readonly system: System<PartContext>;
  readonly track: RaceTrack;
  /** Starts anew after a countdown, during which no checkpoint counts. Holding the racers still is up to the game. */
  start(ctx: PartContext, racers: readonly string[], countdownSeconds?: number): void;
  /** It is `finished` once every racer has finished or been removed. */
  status(ctx: PartContext): "idle" | "countdown" | "racing" | "finished";
  /** Game seconds since the start, which are negative in the countdown. */
  elapsed(ctx: PartContext): number;
  /** First place first. Every client is sent them, whoever is in its view. */
  standings(ctx: HasState): RaceStanding[];
  /** Call it after teleporting a racer, so that the jump takes no checkpoint. */
  relocate(ctx: PartContext, id: string): void;
  remove(ctx: HasState, id: string): void;
  stop(ctx: HasState): void;
}

interface RacerRow {
  /** The checkpoints taken, over all laps. */
  readonly taken: number;
  /** When each lap ended, from the start. */
  readonly lapEnds: readonly number[];
}

/**
 * Defines a race. Checkpoints count in order, each step's whole move is tested, and times are exact within a step.
 * @capability Run a race with checkpoints, laps and standings
 */
export function defineRace(key: string, config: Parameters<typeof raceTrack>[0]): Race {
  const label = `Race "${checkString("A race's key", key)}"`;
  const track = raceTrack(config);
  const guard = systemGuard(label);
  const perLap = track.checkpoints.length;
  const heats = partTable<{ readonly startsAt: number; readonly order: readonly string[] }>("races", "all");
  const racers = partTable<RacerRow>(`racers:${key}`, "all");
  const formerPlaces = partTable<Vec3>(`racerPlaces:${key}`, "nobody");
  const rowOf = (ctx: HasState, id: string): RacerRow => racers(ctx).get(id) ?? { taken: 0, lapEnds: [] };
  const orderOf = (ctx: HasState): readonly string[] => heats(ctx).get(key)?.order ?? [];
  const finishOf = (ctx: HasState, id: string): number | null => rowOf(ctx, id).lapEnds[track.laps - 1] ?? null;
  const elapsed = (ctx: PartContext): number => ctx.time.now() - (heats(ctx).get(key)?.startsAt ?? ctx.time.now());

  function relocate(ctx: PartContext, id: string): void {
    const position = racers(ctx).has(id) ? ctx.scene.entity.get(id)?.position : undefined;
    if (!valuesEqual(position, formerPlaces(ctx).get(id))) formerPlaces(ctx).put(id, position);
  }

  function follow(ctx: PartContext, id: string, dt: number): void {
    const to = ctx.scene.entity.get(id)?.position;
    const from = formerPlaces(ctx).get(id) ?? to;
    relocate(ctx, id);
    if (!from || !to || dt === 0) return;
    let share: number | null = Math.max(0, 1 - elapsed(ctx) / dt);
    for (let left = perLap; left > 0 && finishOf(ctx, id) === null; left--) {
      const { taken, lapEnds } = rowOf(ctx, id);
      const checkpoint = taken % perLap;
      share = entryShare(track.checkpoints[checkpoint], from, to, share);
      if (share === null || share > 1) return;
      const news = { key, id, checkpoint, lap: lapEnds.length + 1, time: elapsed(ctx) - (1 - share) * dt };
      const endsLap = checkpoint === perLap - 1;
      racers(ctx).set(id, { taken: taken + 1, lapEnds: endsLap ? [...lapEnds, news.time] : lapEnds });
      ctx.game.events.emit("race.checkpoint", news);
      if (endsLap) ctx.game.events.emit("race.lap", news);
      if (endsLap && news.lap === track.laps) ctx.game.events.emit("race.finished", news);
    }
  }

  function rank(ctx: PartContext, order: readonly string[]): string[] {
    const scored = order.map((id) => {
      const { taken } = rowOf(ctx, id);
      const place = formerPlaces(ctx).get(id);
      const toGo = place ? distanceBetween(place, track.checkpoints[taken % perLap].center) : Number.MAX_VALUE;
      return { id, taken, behind: finishOf(ctx, id) ?? toGo };
    });
    return scored.sort((a, b) => b.taken - a.taken || a.behind - b.behind).map(({ id }) => id);
  }

  function remove(ctx: HasState, id: string): void {
    const heat = heats(ctx).get(key);
    if (!heat || !racers(ctx).delete(id)) return;
    formerPlaces(ctx).delete(id);
    heats(ctx).set(key, { ...heat, order: heat.order.filter((other) => other !== id) });
  }

  function stop(ctx: HasState): void {
    heats(ctx).delete(key);
    for (const table of [racers(ctx), formerPlaces(ctx)]) for (const id of table.keys()) table.delete(id);
  }

  return {
    track,
    system: {
      id: `race:${key}`,
      // After the systems that move racers.
      order: 100,
      create: guard.create,
      update(ctx, dt) {
        const heat = heats(ctx).get(key);
        if (!heat) return;
        for (const id of heat.order) if (finishOf(ctx, id) === null) follow(ctx, id, dt);
        const order = rank(ctx, heat.order);
        if (!valuesEqual(order, heat.order)) heats(ctx).set(key, { ...heat, order });
      },
    },
    start: (ctx, ids, countdownSeconds = 0) =>
      atomically(ctx, () => {
        guard.require(ctx);
        stop(ctx);
        const startsAt = ctx.time.now() + checkNumber(`${label}: countdownSeconds`, countdownSeconds, 0);
        heats(ctx).set(key, { startsAt, order: [...new Set(checkList(`${label}: racers`, ids, 1))] });
        for (const id of ids) {
          racers(ctx).set(id, { taken: 0, lapEnds: [] });
          relocate(ctx, id);
        }
      }),
    status(ctx) {
      if (!heats(ctx).has(key)) return "idle";
      if (elapsed(ctx) < 0) return "countdown";
      return orderOf(ctx).every((id) => finishOf(ctx, id) !== null) ? "finished" : "racing";
    },
    elapsed,
    standings: (ctx) =>
      orderOf(ctx).map((id, index) => {
        const { taken, lapEnds } = rowOf(ctx, id);
        return {
          id,
          place: index + 1,
          lap: Math.min(lapEnds.length + 1, track.laps),
          nextCheckpoint: taken % perLap,
          lapTimes: lapEnds.map((end, lap) => end - (lapEnds[lap - 1] ?? 0)),
          finishTime: finishOf(ctx, id),
        };
      }),
    relocate,
    remove: (ctx, id) => atomically(ctx, () => remove(ctx, id)),
    stop: (ctx) => atomically(ctx, () => stop(ctx)),
  };
}

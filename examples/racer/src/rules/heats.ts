import { defineStore, defineSystem, type GameContext } from "@jgengine/core";
import { drivers } from "./cars.js";
import { race, route } from "./circuit.js";
import { headway, RIVALS } from "./rivals.js";

export const COUNTDOWN_SECONDS = 5;
/** How long the rest have once someone has won. */
const CHASE_SECONDS = 45;
/** How long the result stands once every player is in. */
export const RESULT_SECONDS = 10;
/** A heat that nobody wins ends all the same. */
const LONGEST_SECONDS = 300;
/** Rivals make the field up to this many. */
const FIELD = 6;
const COLORS = ["#f0382f", "#ff8a24", "#1fd3c6", "#ff6fb5", "#a8d830", "#8a96ff", "#b9854f", "#8d99a6"];

/** `endsAt` is the game time at which the next heat lines up, once someone has finished. */
export const heat = defineStore<{ number: number; endsAt: number | null }>("heat", { number: 0, endsAt: null });

/** A newcomer takes the lowest free number, and waits for the next heat. */
export function arrive(ctx: GameContext, { userId }: { userId: string }): void {
  const taken = drivers.ids(ctx).map((id) => drivers.read(ctx, id).name);
  let number = 1;
  while (taken.includes(`Player ${number}`)) number++;
  drivers.write(ctx, userId, { name: `Player ${number}`, color: COLORS[(number - 1) % COLORS.length], heat: 0 });
}

export function depart(ctx: GameContext, { userId }: { userId: string }): void {
  race.remove(ctx, userId);
  ctx.scene.entity.despawn(userId);
  drivers.clear(ctx, userId);
}

function clearTrack(ctx: GameContext): void {
  for (const { id } of ctx.scene.entity.list()) ctx.scene.entity.despawn(id);
  for (const { id } of RIVALS) headway.clear(ctx, id);
  race.stop(ctx);
}

/** Players start behind the rivals. If there are more than the grid holds, those who have waited longest get its places. */
function lineUp(ctx: GameContext): void {
  clearTrack(ctx);
  const number = heat.read(ctx).number + 1;
  const players = [...ctx.game.players.ids()]
    .sort((a, b) => drivers.read(ctx, a).heat - drivers.read(ctx, b).heat)
    .slice(0, route.grid.length);
  const rivals = RIVALS.slice(0, Math.max(0, FIELD - players.length));
  for (const { id, name, color } of rivals) drivers.write(ctx, id, { name, color, heat: number });
  const ids = [...rivals.map(({ id }) => id), ...players];
  for (const [place, id] of ids.entries()) {
    const { color } = drivers.update(ctx, id, (driver) => ({ ...driver, heat: number }));
    const role = players.includes(id) ? "player" : "npc";
    ctx.scene.entity.spawn("car", { id, role, ...route.grid[place], movement: { frozen: true }, meta: { color } });
  }
  heat.write(ctx, { number, endsAt: null });
  race.start(ctx, ids, COUNTDOWN_SECONDS);
}

/** Lines up a heat when the last has ended or has no player left in it, and lets the cars go. An empty city rests. */
export const heats = defineSystem({
  id: "heats",
  update(ctx) {
    const { entity } = ctx.scene;
    const [now, standings, { number, endsAt }] = [ctx.time.now(), race.standings(ctx), heat.read(ctx)];
    const players = standings.filter(({ id }) => ctx.game.players.has(id));
    if (ctx.game.players.count() === 0) return standings.length > 0 ? clearTrack(ctx) : undefined;
    if (players.length === 0 || (endsAt === null ? race.elapsed(ctx) > LONGEST_SECONDS : now >= endsAt))
      return lineUp(ctx);
    if (race.status(ctx) === "countdown") return;
    for (const { id, movement } of entity.list())
      if (movement.frozen) entity.update(id, { movement: { frozen: false } });
    if (standings[0].finishTime === null) return;
    const limit = now + (players.every(({ finishTime }) => finishTime !== null) ? RESULT_SECONDS : CHASE_SECONDS);
    if (limit < (endsAt ?? Infinity)) heat.write(ctx, { number, endsAt: limit });
  },
});

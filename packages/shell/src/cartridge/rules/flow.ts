import type { Refusal } from "@jgengine/core";
import { setGamePhase } from "@jgengine/core/gameplay";
import { TIME_EPSILON } from "@jgengine/core/internal";
import { grounded } from "@jgengine/core/scene";
import { type CartridgePhase, XP_GEM_BASE_TYPE } from "../spec.js";
import { advanceEnemies, reapEnemies, spawnEnemies } from "./enemies.js";
import { collectGems } from "./gems.js";
import { type Play, playSound } from "./parts.js";
import { clock, countdown, RUN_STORES, status } from "./runState.js";
import { advanceWeapons } from "./weapons.js";

/** Clears the last run, and sets up a player's new one at its start screen. */
export function resetRun(play: Play, playerId: string): void {
  const { ctx, spec, run } = play;
  const { entity } = ctx.scene;
  for (const { id, name } of entity.list()) {
    if (id === run.playerId || name === XP_GEM_BASE_TYPE || Object.hasOwn(spec.enemies, name)) entity.despawn(id);
  }
  play.levels.reset(ctx, run.playerId);
  play.draft.reset(ctx, run.playerId);
  play.director.reset(ctx);
  for (const store of RUN_STORES) store.clear(ctx);
  status.update(ctx, (now) => ({ ...now, playerId }));
  entity.spawn(spec.player.kind, { id: playerId, position: grounded(ctx, 0, 0) });
  spec.flow?.onReset?.(ctx, run);
  settle(play);
}

/** Gives a player a new run, which begins by itself unless it is gated. */
function openRun(play: Play, playerId: string): void {
  resetRun(play, playerId);
  if (play.spec.flow?.start !== "gate") beginRun(play);
}

/** A loop that is called by hand has no roster, so an empty one says nothing. */
function isAway({ ctx, run }: Play): boolean {
  const { players } = ctx.game;
  return players.ids().length > 0 ? !players.has(run.playerId) : status.read(ctx).isAway === true;
}

/** A run waits for its player, unless another comes while they are away. */
export function admitPlayer(play: Play, userId: string): void {
  const { playerId } = play.run;
  if (userId === playerId) status.update(play.ctx, (now) => ({ ...now, isAway: false }));
  else if (isAway(play) || playerId === "") openRun(play, userId);
}

export function releasePlayer({ ctx, run }: Play, userId: string): void {
  if (userId === run.playerId) status.update(ctx, (now) => ({ ...now, isAway: true }));
}

export function beginRun(play: Play): Refusal | null {
  if (play.run.phase !== "start") return { reason: "already-begun" };
  const seconds = play.spec.flow?.countdownSeconds ?? 0;
  countdown.write(play.ctx, seconds);
  enter(play, seconds > 0 ? "countdown" : "playing");
  return null;
}

export function takeUpgrade(play: Play, offerId: string): Refusal | null {
  const { ctx, run } = play;
  const effect = run.offers.find(({ id }) => id === offerId)?.effect;
  if (!effect) return { reason: "not-offered" };
  play.draft.choose(play.dice, run.playerId, offerId);
  if (effect.kind === "custom") effect.apply(ctx, run, run.stacks(offerId));
  if (effect.kind === "statBonus") {
    const { stats } = ctx.scene.entity;
    const { current, max } = stats.get(run.playerId, effect.stat) ?? { current: 0, max: 0 };
    stats.set(run.playerId, effect.stat, { max: max + effect.amount, current: current + effect.amount });
  }
  settle(play);
  return null;
}

export function advanceRun(play: Play, dt: number): void {
  const { ctx, spec, run } = play;
  if (dt <= 0) return;
  if (isAway(play)) {
    const [watcher] = ctx.game.players.ids();
    if (watcher !== undefined) admitPlayer(play, watcher);
    return;
  }
  if (run.phase === "countdown") {
    if (countdown.update(ctx, (left) => Math.max(0, left - dt)) <= TIME_EPSILON) enter(play, "playing");
    return;
  }
  if (!run.isRunning) return;
  clock.update(ctx, (seconds) => seconds + dt);
  const hero = ctx.scene.entity.get(run.playerId)?.position;
  if (hero) {
    spawnEnemies(play, hero, dt);
    advanceEnemies(play, hero, dt);
    advanceWeapons(play, hero, dt);
    collectGems(play, hero, dt);
  }
  for (const system of spec.systems ?? []) system(ctx, run, dt);
  reapEnemies(play);
  const outcome = outcomeOf(play);
  if (outcome) {
    enter(play, outcome);
    playSound(play, spec.sounds?.[outcome]);
  } else if (!run.isRunning) settle(play);
}

function outcomeOf({ ctx, spec, run }: Play): "won" | "lost" | null {
  const { win, lose } = spec.rules;
  const { entity } = ctx.scene;
  if (lose?.kind === "custom" ? lose.check(ctx, run) : !entity.get(run.playerId) || entity.isDead(run.playerId)) {
    return "lost";
  }
  const isWon = win?.kind === "survive" ? run.playingSeconds + TIME_EPSILON >= win.seconds : win?.check(ctx, run);
  return isWon ? "won" : null;
}

function enter(play: Play, phase: CartridgePhase): void {
  status.update(play.ctx, (now) => ({ ...now, phase }));
  settle(play);
}

/** Brings the avatar's legs and the world's phase into line with the run. */
function settle({ ctx, spec, run }: Play): void {
  const walkSpeed = spec.player.walkSpeed * Math.max(0, run.fields.speedMultiplier ?? 1);
  ctx.scene.entity.update(run.playerId, { movement: { walkSpeed, frozen: !run.isRunning } });
  setGamePhase(ctx, run.isRunning ? "playing" : run.outcome ? "ended" : run.phase === "start" ? "menu" : "paused");
}

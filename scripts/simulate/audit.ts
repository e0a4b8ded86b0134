import { isDeepStrictEqual } from "node:util";
import { distanceBetween, type GameContext, type SceneEntity } from "@jgengine/core";
import type { TestClient } from "@jgengine/core/testing";
import { type Order, USERS, type Visit } from "./crowd.js";
import { STARTING_GOLD, vaults, visits } from "./market.js";

/** How a mirror differs from a fresh snapshot for its viewer, beyond the rounding of others' poses. */
export function* auditMirror(
  host: GameContext,
  { userId, role, viewpoint, client }: Visit & { client: TestClient },
): Iterable<string> {
  const [truth, mirror] = [host.snapshot({ userId, role, viewpoint }), client.ctx.snapshot()];
  for (const table of new Set([...Object.keys(truth), ...Object.keys(mirror)])) {
    if (table !== "entities" && !isDeepStrictEqual(truth[table], mirror[table]))
      yield `${userId}'s mirror differs in ${table}`;
  }
  const entities = truth.entities as readonly SceneEntity[];
  if (
    !isDeepStrictEqual(
      entities.map(({ id }) => id),
      client.ctx.scene.entity.ids(),
    )
  )
    yield `${userId}'s mirror differs in its entities`;
  for (const entity of entities) {
    const seen = client.ctx.scene.entity.get(entity.id);
    const isSame = entity.id === userId ? isDeepStrictEqual : isNear;
    if (seen && !isSame(entity, seen)) yield `${userId}'s mirror differs in ${entity.id}`;
  }
}

/** The entities that a client draws away from where its mirror has them, in a world that is running and at rest. */
export function* auditDrawing({ userId, ctx }: TestClient): Iterable<string> {
  for (const { id, position } of ctx.scene.entity.list()) {
    const [x, y, z] = ctx.sim.renderPose(id) ?? [NaN, NaN, NaN];
    const drawn = [x, y, z] as const;
    if (!(distanceBetween(drawn, position) <= 0.01)) yield `${userId} draws ${id} at ${drawn}, not ${position}`;
  }
}

function isNear(truth: SceneEntity, seen: SceneEntity): boolean {
  const isPlaced = truth.position.every((value, axis) => Math.abs(value - seen.position[axis]) <= 1 / 256);
  return isPlaced && Math.abs(truth.rotationY - seen.rotationY) <= 0.002 && truth.name === seen.name;
}

/** How the stored world differs from what its users were told, once they have all left. */
export function* auditBooks(saved: GameContext, orders: readonly Order[]): Iterable<string> {
  const applied = USERS.flatMap((userId) => vaults.read(saved, userId).receipts);
  const latest = new Map<Visit, number>();
  for (const id of applied) {
    if (id < (latest.get(orders[id].visit) ?? 0)) yield `transfer ${id} applied out of order`;
    latest.set(orders[id].visit, id);
  }
  for (const { id, outcome } of orders) {
    const times = applied.filter((each) => each === id).length;
    const answer = outcome?.ok ? "ok" : (outcome?.reason ?? "outcome-unknown");
    const allowed = answer === "ok" ? [1] : answer === "outcome-unknown" ? [0, 1] : [0];
    if (!allowed.includes(times)) yield `transfer ${id} was answered ${answer}, and applied ${times} times`;
  }

  const sum = (counts: (order: Order) => boolean): number =>
    applied.reduce((total, id) => total + (counts(orders[id]) ? orders[id].gold : 0), 0);
  let surplus = 0;
  for (const userId of USERS) {
    const marks = visits.read(saved, userId);
    if (!/^(\+-)*$/.test(marks)) yield `${userId}'s hooks do not pair up: ${marks}`;
    const start = marks === "" ? 0 : STARTING_GOLD;
    const sent = (counts: (order: Order) => boolean): number =>
      sum((order) => order.visit.userId === userId && counts(order));
    const wallet = start + sum(({ to }) => to === userId) - sent(({ from }) => from === "wallet");
    const vault = sent(({ to }) => to === "vault") - sent(({ from }) => from === "vault");
    const held = [saved.game.economy.balance(userId, "gold"), vaults.read(saved, userId).gold];
    if (!isDeepStrictEqual(held, [wallet, vault]))
      yield `${userId} holds ${held}, but the receipts give ${[wallet, vault]}`;
    surplus += held[0] + held[1] - start;
  }
  if (surplus !== 0) yield `the total of gold is off by ${surplus}`;
  if (saved.game.players.count() > 0) yield `these players never left: ${saved.game.players.ids()}`;
}

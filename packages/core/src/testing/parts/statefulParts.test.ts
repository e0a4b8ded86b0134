import { describe, expect, onTestFinished, test } from "bun:test";
import { readdirSync } from "node:fs";
import { defineGame } from "../../game/defineGame.js";
import { Simulation } from "../../game/simulation.js";
import { STATE } from "../../state/worldState.js";
import { createTestWorld } from "../world/createTestWorld.js";
import type { PartCase } from "./partCase.fixture.js";

const files = readdirSync(import.meta.dir).filter((file) => /(?<!^partCase)\.fixture\.ts$/.test(file));
const cases: PartCase[] = [];
for (const file of files.sort()) cases.push(...(await import(`./${file}`)).cases);

const UNUSED = { act() {}, more() {} };
const AFTER_ACT = 5;
const AFTER_MORE = 40;

function gameOf({ game = {}, act, more }) {
  const undone = (use) => (ctx, how) => {
    use(ctx);
    if (how === "throw") throw new Error("on purpose");
    return how === "refuse" ? { reason: "on-purpose" } : null;
  };
  return defineGame({
    name: "parts",
    simulation: { hz: 20 },
    ...game,
    commands: { ...game.commands, act: { apply: undone(act) }, more: { apply: undone(more) } },
    loop: {
      ...game.loop,
      onNewPlayer(ctx, player) {
        ctx.scene.entity.spawn("hero", { id: player.userId, role: "player" });
        game.loop?.onNewPlayer?.(ctx, player);
      },
    },
  });
}

/** A host's world. Booted from a save, it has run none of the part's code but its set-up. */
function boot(part, saved) {
  const failures = [];
  const onError = (error, source) => error.message === "on purpose" || failures.push(`${source}: ${error.stack}`);
  onTestFinished(() => expect(failures).toEqual([]));
  const world = new Simulation({ definition: gameOf(part), seed: saved ? "another" : "first", onError }, "host");
  world.boot(saved);
  if (!saved) for (const userId of ["ann", "bob"]) expect(world.join(userId).ok).toBe(true);
  const play = (command, steps) => {
    expect(world.command("ann", command, {})).toMatchObject({ status: "applied" });
    for (let step = 0; step < steps; step++) world.step(0.05);
  };
  return { world, ctx: world.ctx, play, hash: world.ctx.sim.hash };
}

const rowsOf = (ctx, name) => ctx[STATE].tables.get(name)?.entries() ?? [];

/** The tables of a game that uses no part, with those that a first generated id, timer or draw adds. */
function commonTables() {
  const { ctx, play } = boot(UNUSED);
  ctx.scene.entity.spawn("thing");
  ctx.time.schedule(9, "act", {});
  ctx.rng();
  play("act", 1);
  return [...ctx[STATE].tables.keys()];
}

describe.each(cases.map((part) => [part.name, part]))("%s", (_name, part) => {
  test("is restored from a save, and plays on as it would have", () => {
    const first = boot(part);
    first.play("act", AFTER_ACT);
    expect(part.read(first.ctx)).toEqual(part.sees.host);
    const saved = JSON.parse(JSON.stringify(first.ctx.snapshot()));
    const hashWhenSaved = first.hash();
    const second = boot(part, saved);
    expect(second.hash()).toBe(hashWhenSaved);
    // Before the rules have touched the part again, its players are sent what they were.
    for (const [name, audience] of Object.entries(part.tables)) {
      if (rowsOf(first.ctx, name).length > 0) expect(second.ctx[STATE].tables.get(name).audience, name).toBe(audience);
    }
    expect(part.read(second.ctx)).toEqual(part.sees.host);

    for (const { play } of [first, second]) play("more", AFTER_MORE);
    expect(second.hash()).toBe(first.hash());
    expect(part.read(second.ctx)).toEqual(part.read(first.ctx));

    // Going back within one world shows up whatever a closure or an index has kept.
    first.ctx.hydrate(saved);
    expect(first.hash()).toBe(hashWhenSaved);
    first.play("more", AFTER_MORE);
    expect(first.hash()).toBe(second.hash());
  });

  test("leaves no trace of a command that refuses or throws", () => {
    const [tried, untried] = [boot(part), boot(part)];
    let events = 0;
    tried.world.onEvent = () => events++;
    for (const [command, steps] of Object.entries({ act: AFTER_ACT, more: AFTER_MORE })) {
      const before = [tried.hash(), part.read(tried.ctx), events];
      for (const how of ["refuse", "throw"]) {
        expect(tried.world.command("ann", command, how).status).toBe("rejected");
        expect([tried.hash(), part.read(tried.ctx), events]).toEqual(before);
      }
      for (const { play } of [tried, untried]) play(command, 0);
      expect(tried.hash(), `${command} must change the world`).not.toBe(before[0]);
      for (let step = 0; step < steps; step++) for (const { world } of [tried, untried]) world.step(0.05);
      expect(tried.hash()).toBe(untried.hash());
    }
  });

  test("reaches the mirrors that may see it, and no other", async () => {
    const world = createTestWorld({ game: gameOf(part), seed: 1, ticking: false, clientHz: 20 });
    onTestFinished(() => world.close());
    const link = world.createLink();
    let sentToBob = "";
    link.tap((data) => {
      sentToBob += typeof data === "string" ? data : new TextDecoder().decode(data);
    });
    const clients = { ann: await world.join("ann"), bob: await world.join("bob", { link }) };
    expect(await world.wait(clients.ann.run("act", {}))).toEqual({ ok: true });
    for (let step = 0; step < AFTER_ACT; step++) {
      world.host.tick(0.05);
      await world.advance(50);
    }
    await world.advance(200);

    expect(part.read(world.ctx)).toEqual(part.sees.host);
    for (const [userId, { ctx }] of Object.entries(clients)) {
      expect(part.read(ctx), userId).toEqual(userId in part.sees ? part.sees[userId] : part.sees.host);
      for (const [name, visibility] of Object.entries(part.tables)) {
        const isSent = ([key]) => visibility === "all" || (visibility === "owner" && key === userId);
        expect(rowsOf(ctx, name), `${userId}'s ${name}`).toEqual(rowsOf(world.ctx, name).filter(isSent));
      }
    }
    for (const secret of part.secrets ?? []) {
      expect(JSON.stringify(world.ctx.snapshot())).toContain(secret);
      expect(sentToBob).not.toContain(secret);
    }
  });

  test("adds just the tables that it lists, and none to a game that does not use it", () => {
    const common = commonTables();
    const { ctx, play } = boot(part);
    play("act", AFTER_ACT);
    play("more", AFTER_MORE);
    const added = [...ctx[STATE].tables.values()].filter(({ name }) => !common.includes(name));
    expect(Object.fromEntries(added.map(({ name, audience }) => [name, audience]))).toEqual(part.tables);
  });
});

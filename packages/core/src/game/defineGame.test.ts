import { expect, test } from "bun:test";
import { createGameContext } from "./createGameContext.js";
import { defineGame, defineGameDefinition } from "./defineGame.js";
import { perContext } from "./perContext.js";
import { play } from "./play.fixture.js";
import { createSoloWorld } from "./soloWorld.js";

test("only a name is needed, and a definition is a valid config", () => {
  const game = defineGame({ name: "bare" });
  expect(defineGameDefinition({ ...game })).toEqual(game);
  expect(createGameContext({ definition: game }).world.groundHeightAt(3, 4)).toBe(0);
});

test.each([
  [{ name: " " }, "must not be blank"],
  [{ comands: {} }, 'no option "comands". The nearest is "commands"'],
  [{ simulation: { hz: 0 } }, "simulation.hz"],
  [{ simulation: { Hz: 20 } }, 'The nearest is "hz"'],
  [{ replication: { aoiRadius: -1 } }, "replication.aoiRadius"],
  [{ loop: { onPlayerJoin() {} } }, 'loop has no option "onPlayerJoin"'],
  [{ loop: { onTick: 5 } }, "loop.onTick must be a function"],
  [{ input: { fire: "KeyF" } }, "input.fire must be a list"],
  [{ commands: { buy: {} } }, 'Command "buy" needs an apply'],
  [{ save: { auto: "soon" } }, 'not "soon"'],
  [{ save: { auto: "5s", scope: "player" } }, "saved whole"],
  [{ world: { kind: "voxel" } }, "flat(), environment()"],
])("a wrong field is named: %j", (config, message) => {
  expect(() => defineGame({ name: "x", ...config })).toThrow(message);
});

test("a context runs no hook by itself, and has a player only if it is given one", () => {
  const definition = defineGame({ name: "x", loop: { onInit: (ctx) => ctx.scene.entity.spawn("x") } });
  const ctx = createGameContext({ definition, player: { userId: "ann", isNew: false } });
  expect([ctx.scene.entity.ids(), ctx.player.userId, ctx.player.isNew]).toEqual([[], "ann", false]);
  expect(() => createGameContext({ definition }).player.userId).toThrow("ctx.game.players");
});

test("a game whose onInit throws does not start", () => {
  expect(() => play({ loop: { onInit: (ctx) => ctx.game.store.set("k", NaN) } })).toThrow(
    'Game "test" failed in onInit',
  );
});

test("perContext makes one value for each world", () => {
  let made = 0;
  const serial = perContext(() => ++made);
  const [one, two] = [play().ctx, play().ctx];
  expect([one, two, one].map(serial)).toEqual([1, 2, 1]);
});

test("a solo world takes input and commands as a hosted one does, until it is closed", async () => {
  const game = defineGame({
    name: "x",
    commands: { keep: { apply: (ctx, input) => ctx.game.store.set("kept", input) } },
    loop: { onNewPlayer: (ctx, { userId }) => ctx.scene.entity.spawn("hero", { id: userId }) },
  });
  const world = createSoloWorld({ game, userId: "ann" });
  expect(await world.run("keep", { a: 1, b: undefined })).toEqual({ ok: true });
  expect(await world.run("keep", 1n)).toMatchObject({ ok: false, reason: "invalid-input" });
  expect(await world.run("drop")).toEqual({ ok: false, reason: "unknown-command" });
  world.setInput({ held: ["moveForward"] });
  world.advance(0.2);
  expect([world.ctx.game.store.get("kept"), world.ctx.scene.entity.get("ann").position]).toEqual([{ a: 1 }, [0, 0, 1]]);
  const statuses = [];
  world.onStatus((status) => statuses.push(status));
  await world.close();
  expect([statuses, world.closedBy, await world.run("keep", 2)]).toEqual([
    ["closed"],
    { reason: "left" },
    { ok: false, reason: "closed" },
  ]);
});

test("what would never run, or would run wrongly, is refused", () => {
  const { ctx, entity } = play();
  entity.spawn("hero", { id: "ann" });
  expect(() => defineGame({ name: "g", time: { paused: "false" } })).toThrow("time.paused");
  expect(() => defineGame({ name: "g", systems: [{ id: "s", update: 3 }] })).toThrow("update must be a function");
  expect(() => defineGame({ name: "g", loop: { async onInit() {} } })).toThrow("loop.onInit is async");
  expect(() => ctx.time.after(1, "later")).toThrow("must be a function");
  expect(() => entity.setPose("ann", { pos: [1, 2, 3] })).toThrow('no option "pos"');
  expect(() => ctx.hydrate(ctx.sim.snapshot())).toThrow("no world snapshot");
});

test.each([{ commands: null }, { commands: [] }, { input: "wasd" }, { systems: {} }, { stores: {} }])(
  "%j is refused by its field's name",
  (fields) => expect(() => defineGame({ name: "x", ...fields })).toThrow(`${Object.keys(fields)[0]} must be a`),
);

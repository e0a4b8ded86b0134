import { expect, test } from "bun:test";
import { play } from "../game/play.fixture.js";
import { defineKeyedStore } from "./defineKeyedStore.js";

const notes = defineKeyedStore("notes", "");

function writeEverything(ctx) {
  const { entity, object } = ctx.scene;
  entity.setPose("a", { position: [50, 0, 0], rotationX: 1, dt: 1 });
  entity.stats.set("a", "armour", { max: 4 });
  entity.stats.delta("a", "hp", -3);
  entity.update("a", { hidden: true });
  entity.setPose("b", { position: [70, 0, 0] });
  entity.despawn("b");
  entity.spawn("new", { id: "b", position: [9, 9, 9] });
  entity.setPose(entity.spawn("new"), { position: [1, 0, 0] });
  object.move("wall", 40, 0, 0);
  object.place("new", 0, 0, 0);
  ctx.game.store.set("k", ctx.rng());
  notes.write(ctx, "ann", "x");
  ctx.game.economy.grant("ann", "gold", 5);
  ctx.time.schedule(0, "mark");
  ctx.time.after(0, () => ctx.game.store.set("callback", true));
  ctx.time.setSpeed(2);
  ctx.game.events.emit("done");
}

function setUp(config = {}) {
  const game = play({
    commands: { mark: { apply: (ctx) => ctx.game.store.set("marked", true) }, ...config.commands },
    content: { entityById: () => ({ stats: { hp: { max: 10 } } }) },
    systems: config.systems,
    loop: {
      ...config.loop,
      onInit(ctx) {
        for (const id of ["a", "b"]) ctx.scene.entity.spawn("old", { id });
        ctx.scene.entity.blackboard.set("b", "plan", 1);
        ctx.scene.object.place("wall", 0, 0, 0, { instanceId: "wall" });
        ctx.game.events.on("done", () => ctx.game.store.set("heard", true));
      },
    },
  });
  return game;
}

function throwAfterWriting(ctx) {
  writeEverything(ctx);
  throw new Error("boom");
}

const refuseAfterWriting = (ctx) => writeEverything(ctx) ?? ctx.game.economy.charge("ann", "gold", 99);

test.each([
  ["a command that refuses", { commands: { go: { apply: refuseAfterWriting } } }, []],
  ["a command that throws", { commands: { go: { apply: throwAfterWriting } } }, ['command "go": boom']],
  ["a validate that writes", { commands: { go: { validate: refuseAfterWriting, apply() {} } } }, []],
  ["a system", { systems: [{ id: "s", update: throwAfterWriting }] }, ['system "s": boom']],
  ["onTick", { loop: { onTick: throwAfterWriting } }, ["onTick: boom"]],
])("%s leaves no trace, and the world goes on", (_, config, failures) => {
  const [tried, untouched] = [setUp(config), setUp()];
  expect(tried.runner.command("go").status).not.toBe("applied");
  for (const { steps } of [tried, untouched]) steps(1);
  expect(tried.failures).toEqual(failures);
  expect(tried.ctx.snapshot()).toEqual(untouched.ctx.snapshot());
  expect(tried.entity.inRadius([0, 0, 0], 2)).toEqual(["a", "b"]);
  expect(tried.object.inBox([-1, -1, -1], [1, 1, 1])).toHaveLength(1);
  expect([tried.ctx.rng(), tried.entity.spawn("x")]).toEqual([untouched.ctx.rng(), untouched.entity.spawn("x")]);
});

test("the same writes, when they commit, all take effect", () => {
  const { runner, ctx, entity, steps } = setUp({ commands: { go: { apply: writeEverything } } });
  expect(runner.command("go").status).toBe("applied");
  steps(1);
  expect(["marked", "callback", "heard"].map((key) => ctx.game.store.get(key))).toEqual([true, true, true]);
  expect([entity.inRadius([0, 0, 0], 2), entity.get("b").name]).toEqual([["entity-1"], "new"]);
});

test("a command that fails inside another undoes only itself", () => {
  const outer = (ctx) => {
    ctx.game.store.set("inner", ctx.game.commands.run("inner").status);
    ctx.game.commands.run("mark");
  };
  const { runner, ctx } = setUp({ commands: { outer: { apply: outer }, inner: { apply: refuseAfterWriting } } });
  runner.command("outer");
  expect(ctx.snapshot().store).toEqual([
    ["inner", "rejected"],
    ["marked", true],
  ]);
});

test("subscribers hear once of a commit, see all of it, and never hear of what was undone", () => {
  const { runner, ctx, failures } = setUp({
    commands: { yes: { apply: writeEverything }, no: { apply: refuseAfterWriting } },
  });
  const seen = [];
  ctx.subscribe(() => {
    throw new Error("broken");
  });
  ctx.subscribe(() => seen.push([ctx.game.economy.balance("ann", "gold"), ctx.game.store.get("heard")]));
  runner.command("no");
  runner.command("yes");
  expect(seen).toEqual([[5, true]]);
  expect(failures).toEqual(["a subscriber: broken"]);
});

test("a listener that throws is undone alone, and listeners that set each other off for ever are stopped", () => {
  const { ctx, failures } = setUp();
  const { events, store } = ctx.game;
  events.on("go", () => throwAfterWriting(ctx));
  events.on("go", (payload) => store.set("payload", payload));
  events.emit("go", { n: 1 });
  expect(ctx.snapshot().store).toEqual([["payload", { n: 1 }]]);
  events.on("echo", () => [events.emit("echo"), events.emit("echo")]);
  events.emit("echo");
  expect(failures).toEqual(['a listener of "go": boom', expect.stringContaining("were stopped")]);
});

test("async game code is refused, since its later writes would escape the transaction", () => {
  const apply = async (ctx) => ctx.game.store.set("k", 1);
  expect(() => setUp({ commands: { go: { apply } } })).toThrow('Command "go": apply is async');
  const { runner, ctx, failures } = setUp({ commands: { go: { apply: (ctx) => apply(ctx) } } });
  expect(runner.command("go")).toEqual({ status: "rejected", reason: "command-failed" });
  expect([ctx.game.store.has("k"), failures]).toEqual([false, [expect.stringContaining("must be synchronous")]]);
});

test("removing a listener or a stage is undone with the command that did it", () => {
  const heard = [];
  const { runner, ctx, steps } = play();
  const off = ctx.game.events.on("ping", () => heard.push("listener"));
  const remove = ctx.sim.addStage({ phase: "afterTick", run: () => heard.push("stage") });
  ctx.game.commands.define("regret", { apply: () => off() ?? remove() ?? { reason: "no" } });
  runner.command("regret");
  ctx.game.events.emit("ping");
  steps(1);
  expect(heard).toEqual(["listener", "stage"]);
});

import { expect, test } from "bun:test";
import { play } from "../game/play.fixture.js";

const commands = {
  ring: { serverOnly: true, apply: (ctx, key) => ctx.game.store.set(key, [ctx.player.userId, ctx.sim.tick()]) },
};

test("callbacks run on the step that reaches their time, in order, until cancelled", () => {
  const { ctx, steps } = play();
  const log = [];
  const note = (name) => () => log.push(`${name}@${ctx.sim.tick()}`);
  ctx.time.after(0.5, note("late"));
  ctx.time.after(0.1, () => ctx.time.after(0, note("chained")));
  ctx.time.after(0.1, note("cancelled"))();
  const stop = ctx.time.every(0.2, note("every"));
  steps(10);
  stop();
  steps(10);
  expect(log).toEqual(["chained@3", "every@4", "every@8", "late@10"]);
});

test("cancelling a callback is undone with its command", () => {
  const { ctx, steps } = play();
  let rings = 0;
  const cancel = ctx.time.every(0.1, () => rings++);
  ctx.game.commands.define("no", { apply: () => cancel() ?? { reason: "no" } });
  ctx.game.commands.run("no");
  steps(4);
  expect(rings).toBe(2);
});

test("pause and speed scale game time, while steps go on", () => {
  const { ctx, steps } = play({ time: { speed: 2 } });
  steps(10);
  ctx.time.pause();
  steps(10);
  expect([ctx.time.now(), ctx.time.isPaused()]).toEqual([expect.closeTo(1), true]);
  ctx.time.play();
  ctx.time.setSpeed(0.5);
  steps(20);
  expect([ctx.time.now(), ctx.sim.tick()]).toEqual([expect.closeTo(1.5), 40]);
});

test("a scheduled command outlives its world, runs once as its actor, and can be cancelled", () => {
  const first = play({ commands: { ...commands, set: { apply: (ctx) => void ctx.time.schedule(1, "ring", "kept") } } });
  first.ctx.game.commands.runAs("bob", "set");
  expect(first.ctx.time.cancel(first.ctx.time.schedule(1, "ring", "cancelled"))).toBe(true);
  expect(() => first.ctx.time.schedule(1, "rng")).toThrow('no command "rng"');
  first.steps(5);
  const second = play({ commands });
  second.runner.restore(JSON.parse(JSON.stringify(first.runner.snapshot())));
  second.steps(40);
  expect(second.ctx.snapshot().store).toEqual([["kept", ["bob", 20]]]);

  const changed = play();
  changed.runner.restore(first.runner.snapshot());
  changed.steps(40);
  expect(changed.failures).toEqual(['scheduled command "ring": The game no longer has it.']);
});

test("a thousand scheduled commands run in the order of their times", () => {
  const order = [];
  const { ctx, steps } = play({ commands: { note: { apply: (_, at) => void order.push(at) } } });
  const times = Array.from({ length: 1000 }, (_, i) => ((i * 7919) % 1000) / 500);
  const ids = times.map((at) => ctx.time.schedule(at, "note", at));
  for (const id of ids.slice(200)) ctx.time.cancel(id);
  steps(41);
  expect(order).toEqual(times.slice(0, 200).sort((a, b) => a - b));
});

test("a restore drops the callbacks that were started since, and brings back those that have run", () => {
  const { runner, ctx, steps } = play();
  const log = [];
  ctx.time.after(0.5, () => log.push("once"));
  const start = runner.snapshot();
  for (let round = 0; round < 2; round++) {
    ctx.time.every(0.4, () => log.push(`round ${round}`));
    steps(10);
    runner.restore(start);
  }
  expect(log).toEqual(["round 0", "once", "round 1", "once"]);
});

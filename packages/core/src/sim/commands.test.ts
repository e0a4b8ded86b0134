import { expect, test } from "bun:test";
import { z } from "zod";
import { defineCommand } from "../game/defineCommand.js";
import { play } from "../game/play.fixture.js";
import { createCommandRegistry } from "./commandRegistry.js";

const note = (ctx, input) => ctx.game.store.set(ctx.player.userId, input ?? null);

test("input that fails its schema is refused with the field's name, and changes nothing", () => {
  const input = z.object({ order: z.object({ count: z.number().int().positive() }), tag: z.string().default("none") });
  const { runner, ctx } = play({ commands: { buy: defineCommand({ input, apply: note }) } });
  const hash = ctx.sim.hash();
  const refusal = { status: "rejected", reason: "invalid-input" };
  expect(runner.command("buy", { order: { count: -1 } })).toEqual({
    ...refusal,
    detail: expect.stringMatching(/^order\.count: /),
  });
  expect(runner.command("buy", null)).toEqual({ ...refusal, detail: expect.stringMatching(/^input: /) });
  expect(ctx.sim.hash()).toBe(hash);
  runner.command("buy", { order: { count: 2 } });
  expect(ctx.game.store.get("ann")).toEqual({ order: { count: 2 }, tag: "none" });
});

test("a decoder or validate that gives no verdict fails closed", () => {
  const { runner, failures } = play({
    commands: { a: { decode() {}, apply: note }, b: { validate: () => false, apply: note } },
  });
  expect(["a", "b"].map((name) => runner.command(name, 1).reason)).toEqual(["command-failed", "command-failed"]);
  expect(failures).toEqual([
    expect.stringContaining("decode gave undefined"),
    expect.stringContaining("validate gave false"),
  ]);
});

test.each([{ ok: false }, { ok: false, error: "no" }, { reason: 404 }])(
  "an apply that gives %j fails, and is undone",
  (verdict) => {
    const apply = (ctx) => {
      note(ctx, 1);
      return verdict;
    };
    const { runner, ctx, failures } = play({ commands: { a: { apply } } });
    expect([runner.command("a").reason, ctx.game.store.has("ann")]).toEqual(["command-failed", false]);
    expect(failures).toEqual([expect.stringContaining("without a reason")]);
  },
);

test("runAs sets the actor for that command only", () => {
  const both = (ctx) => {
    ctx.game.commands.runAs("bob", "note", 1);
    ctx.game.commands.run("note", 2);
  };
  const { ctx } = play({ commands: { note: { apply: note }, both: { apply: both } } });
  ctx.game.commands.runAs("cy", "both");
  expect([ctx.snapshot().store, ctx.player.userId]).toEqual([
    [
      ["bob", 1],
      ["cy", 2],
    ],
    "ann",
  ]);
});

test("a player cannot reach a serverOnly or inherited name, by command or by key", () => {
  const { runner, ctx, steps } = play({
    input: { cheat: ["KeyC"] },
    commands: { cheat: { serverOnly: true, apply: note } },
  });
  for (const name of ["cheat", "constructor"]) expect(runner.command(name)).toEqual({ status: "unknown-command" });
  steps(1, { held: ["cheat"] });
  expect(ctx.game.store.has("ann")).toBe(false);
  expect(ctx.game.commands.run("cheat").status).toBe("applied");
});

test("a malformed or repeated definition throws", () => {
  expect(() => defineCommand({})).toThrow("needs an apply");
  expect(() => defineCommand({ input: () => {}, apply() {} })).toThrow("Standard Schema");
  expect(() => defineCommand({ input: z.string(), decode() {}, apply() {} })).toThrow("both input and decode");
  const { commands } = play({ commands: { a: { apply() {} } } }).ctx.game;
  expect(() => commands.define("a", { apply() {} })).toThrow("already defined");
  expect([commands.names(), commands.has("b")]).toEqual([["a"], false]);
});

test("a registry of its own works as a reducer", () => {
  const registry = createCommandRegistry();
  registry.define("add", {
    decode: (n) => (Number.isInteger(n) ? { ok: true, value: n } : { ok: false, reason: "not-whole" }),
    validate: (total, n) => (total + n > 10 ? { reason: "too-much" } : null),
    apply: (total, n) => total + n,
  });
  expect([2, 0.5, 20].map((n) => registry.run(3, "add", n))).toEqual([
    { status: "applied", state: 5 },
    { status: "rejected", reason: "not-whole" },
    { status: "rejected", reason: "too-much" },
  ]);
  expect(registry.run(3, "take")).toEqual({ status: "unknown-command" });
});

test("a wallet takes only what it has, and only sane amounts", () => {
  const { economy } = play().ctx.game;
  economy.grant("ann", "gold", 10);
  expect([economy.charge("ann", "gold", 11), economy.charge("ann", "gold", 10)]).toEqual([
    { reason: "insufficient-funds" },
    null,
  ]);
  for (const amount of [-1, NaN, "5", 2 ** 53]) {
    expect(() => economy.grant("ann", "gold", amount)).toThrow('An amount of "gold"');
    expect(() => economy.charge("ann", "gold", amount)).toThrow('An amount of "gold"');
  }
  expect(economy.balance("ann", "gold")).toBe(0);
});

test("a stored value with a reason among its fields is no refusal, but a constant refusal is", () => {
  const NO = Object.freeze({ reason: "no" });
  const ban = (ctx) => ctx.game.store.set("ban", { days: 3, reason: "a private note" }) ?? ctx.game.store.get("ban");
  const { runner } = play({ commands: { ban: { apply: ban }, no: { apply: () => NO } } });
  expect([runner.command("ban").status, runner.command("no").status]).toEqual(["applied", "rejected"]);
});

test("ctx.player, once taken in a command, stays that player", () => {
  const taken = [];
  const { ctx } = play({ commands: { take: { apply: ({ player }) => taken.push(player) } } });
  ctx.game.commands.runAs("bob", "take");
  expect([taken[0].userId, ctx.player.userId]).toEqual(["bob", "ann"]);
  expect(() => ctx.game.commands.runAs(undefined, "take")).toThrow("must be a string");
});

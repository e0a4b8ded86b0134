import { expect, test } from "bun:test";
import { play } from "../game/play.fixture.js";
import { defineKeyedStore } from "./defineKeyedStore.js";
import { defineStore } from "./defineStore.js";

test("a handle reads its initial value until it is written, and serves worlds apart", () => {
  const round = defineStore("round", () => ({ number: 1 }));
  const score = defineKeyedStore("score", 0);
  const [one, two] = [play().ctx, play().ctx];
  expect(round.update(one, ({ number }) => ({ number: number + 1 }))).toEqual({ number: 2 });
  score.update(one, "ann", (n) => n + 5);
  expect([one.game.store.get("round"), score.read(one, "ann"), score.ids(one)]).toEqual([{ number: 2 }, 5, ["ann"]]);
  expect([round.read(two), score.read(two, "ann")]).toEqual([{ number: 1 }, 0]);
  round.clear(one);
  score.clear(one, "ann");
  expect(one.sim.hash()).toBe(two.sim.hash());
});

test("null is a value, not an absence", () => {
  const { ctx } = play();
  const leader = defineStore("leader", "nobody");
  leader.write(ctx, null);
  expect(leader.read(ctx)).toBeNull();
});

const circular = { a: {} };
circular.a.back = circular;

test.each(
  [
    [{ a: [1, NaN] }, 'store["k"].a[1] is NaN'],
    [undefined, 'store["k"] is undefined'],
    [Array(1), "[0] is undefined"],
    [{ m: new Map() }, ".m is a Map"],
    [{ f() {} }, ".f is a function"],
    [1n, "the bigint 1"],
    [circular, "is circular"],
  ].map(([value, message]) => ({ value, message })),
)("what is not plain data is refused with its path: $message", ({ value, message }) => {
  const { store } = play().ctx.game;
  expect(() => store.set("k", value)).toThrow(message);
  expect(store.has("k")).toBe(false);
});

test("the store's subscribers hear of its commits and of no others", () => {
  const { ctx, entity } = play();
  const heard = [];
  const stop = ctx.game.store.subscribe(() => heard.push(ctx.game.store.get("k")));
  ctx.game.store.set("k", 1);
  entity.spawn("x");
  ctx.game.store.delete("k");
  stop();
  ctx.game.store.set("k", 2);
  expect(heard).toEqual([1, undefined]);
});

test("one key cannot be both private and public in a world", () => {
  const { ctx } = play();
  defineKeyedStore("hand", 0, { private: true }).write(ctx, "ann", 1);
  expect(() => defineKeyedStore("hand", 0).read(ctx, "ann")).toThrow("defined twice");
  expect(() => defineKeyedStore("hand", 0, { privat: true })).toThrow('The nearest is "private"');
});

test("a wish for privacy that cannot be met throws", () => {
  expect(() => defineStore("answer", 0, { private: true })).toThrow("use defineKeyedStore");
  expect(() => defineKeyedStore("hand", 0, { private: "" })).toThrow("private must be one of true, false");
  expect(() => defineKeyedStore("hand", 0, { serverOnly: 0 })).toThrow("serverOnly must be one of true, false");
});

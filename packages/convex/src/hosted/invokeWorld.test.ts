import { expect, test } from "bun:test";
import { hostOnConvex } from "./hosted.fixture.js";

async function open() {
  const host = hostOnConvex();
  const [ann] = await host.joined("ann");
  const invoke = (op, more?) =>
    host.t.run((ctx) => host.helpers.invokeWorld(ctx, { gameId: "game", serverId: "w", op, ...more }));
  return { host, ann, invoke };
}

test("a mutation of one's own changes a world, awake or asleep, and wakes none", async () => {
  const { host, ann, invoke } = await open();
  const announce = ({ game }) => {
    game.store.set("sale", true);
    game.events.emit("news", "A sale");
    return 7;
  };
  expect(await invoke(announce)).toEqual({ ok: true, value: 7, changed: true, members: ["ann"] });
  expect((await ann.view()).events).toMatchObject([{ payload: "A sale" }]);
  await ann.leave();
  await host.pass(2000);
  expect(await invoke(({ game }) => game.store.get("sale"))).toMatchObject({ value: true, changed: false });
  await invoke(({ game }) => game.store.set("sale", false));
  expect(await host.stored("sale")).toBe(false);
  expect((await host.jobs()).filter(({ state }) => state.kind === "pending")).toEqual([]);
});

test("an op that throws or waits, or names no world, is refused and writes nothing", async () => {
  const { host, invoke } = await open();
  const before = await host.dump();
  const write = ({ game }) => game.store.set("sale", true);
  const fail = (world) => {
    write(world);
    throw new Error("Boom");
  };
  for (const op of [fail, async (world) => write(world)]) expect((await invoke(op)).reason).toBe("world-unavailable");
  expect((await invoke(write, { serverId: "other" })).reason).toBe("unknown-world");
  expect((await invoke(write, { gameId: "other" })).reason).toBe("unknown-game");
  expect(await host.dump()).toEqual(before);
  expect(host.errors).toEqual([expect.stringContaining("Boom"), expect.stringContaining("cannot be async")]);
});

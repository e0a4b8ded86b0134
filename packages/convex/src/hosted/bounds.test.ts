import { expect, test } from "bun:test";
import { hostOnConvex, yard } from "./hosted.fixture.js";

const bytesOf = async (host) => (await host.dump()).jgWorldPages.reduce((sum, { page }) => sum + page.bytes, 0);

test("a page that dies lets go of its controls after four seconds, and keeps its seat", async () => {
  const host = hostOnConvex();
  const [ann] = await host.joined("ann");
  await ann.send({ held: ["moveForward"] });
  const held = () => host.inspect((ctx) => ctx.game.players.input("ann").held);
  await host.pass(4000);
  expect(await held()).toEqual(["moveForward"]);
  await host.pass(1000);
  expect([await held(), (await ann.view()).ok]).toEqual([[], true]);
});

test("frames that one batch cannot take are taken at once by another", async () => {
  const host = hostOnConvex(yard, { tickMs: 60_000, graceMs: 120_000, maxStepsPerCall: 1200 });
  await host.joined("ann");
  const [{ worldId, userId }] = (await host.dump()).jgWorldSeats;
  await host.t.run(async (ctx) => {
    for (let n = 0; n < 2050; n++) await ctx.db.insert("jgWorldInputs", { worldId, userId, atMs: 0, frame: "{}" });
  });
  await host.pass(60_000, 60_000);
  await host.pass(5);
  expect((await host.dump()).jgWorldInputs).toEqual([]);
});

test("neither long refusals nor many visits fill a world", async () => {
  const host = hostOnConvex();
  const [ann] = await host.joined("ann");
  await ann.run("refuse", "x".repeat(100_000));
  expect(await bytesOf(host)).toBeLessThan(3000);
  const visit = (n) => host.player("ann", { client: `page${n}` }).join();
  for (const n of [1, 2]) await visit(n);
  const before = await bytesOf(host);
  for (const n of [3, 4, 5]) await visit(n);
  expect(await bytesOf(host)).toBe(before);
});

test("a page that the world has forgotten cannot apply a command twice", async () => {
  const host = hostOnConvex();
  const [ann] = await host.joined("ann");
  await ann.run("tap");
  for (const client of ["second", "third"]) await host.player("ann", { client }).join();
  await ann.join();
  expect([(await ann.run("tap", undefined, 1)).reason, await host.stored("taps")]).toEqual(["outcome-unknown", 1]);
});

test("an input that is too long is refused by the client and by the host", async () => {
  const host = hostOnConvex();
  const [ann] = await host.joined("ann");
  const input = "x".repeat(2 ** 20);
  const refusal = { reason: "invalid-input", detail: expect.stringContaining("the limit is 1048576") };
  expect(await host.player("stranger").run("tap", input)).toMatchObject(refusal);
  expect(await ann.call("runCommand", { seq: 1, command: "tap", input: `"${input}"` })).toMatchObject(refusal);
});

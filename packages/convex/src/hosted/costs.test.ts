import { expect, test } from "bun:test";
import { meter } from "../testing/meter.fixture.js";
import { hostOnConvex } from "./hosted.fixture.js";

const MIB = 2 ** 20;

test("a world exceeds one document, while a change, a tick, a view and an input cost what they touch", async () => {
  const host = hostOnConvex();
  const [ann] = await host.joined("ann");
  expect(await ann.run("build", { count: 1200, length: 1000, spacing: 24 })).toEqual({ ok: true });
  await ann.run("go", [10, 0, 10]);
  const { jgWorldPages: pages } = await host.dump();
  expect(pages.reduce((sum, { page }) => sum + page.bytes, 0)).toBeGreaterThan(1.25 * MIB);

  const painting = await meter(() => ann.run("paint", "hut700"));
  // The hut's page, the operations' page and the seat.
  expect(painting.documentsWritten).toBe(3);
  expect(painting.bytesWritten).toBeLessThan(10_000);
  expect(
    await host.inspect((ctx) => [ctx.scene.object.list().length, ctx.scene.object.get("hut700").state.color]),
  ).toEqual([1200, "red"]);

  const ticking = await meter(() => host.pass(1000));
  const ticked = ticking.writes.flatMap(({ after }) => (after?.page ? JSON.parse(after.page.json).table : []));
  expect(ticked.sort()).toEqual(["clock", "host:pace"]);
  expect(ticking.bytesWritten).toBeLessThan(1000);

  // Four of its 180 chunks.
  const viewing = await meter(() => ann.view());
  expect(viewing.bytesRead).toBeLessThan(0.05 * MIB);
  expect(viewing.tablesRead).toEqual(["jgWorldPages", "jgWorlds"]);
  const sending = await meter(() => ann.send({ held: ["jump"] }));
  expect([sending.tablesRead, sending.tablesWritten]).toEqual([["jgWorldSeats"], ["jgWorldInputs", "jgWorldSeats"]]);
});

test("a crowded chunk is split, so that one change in it writes one small page", async () => {
  const host = hostOnConvex();
  const [ann] = await host.joined("ann");
  await ann.run("build", { count: 400, length: 500, spacing: 1 });
  expect((await meter(() => ann.run("paint", "hut7"))).bytesWritten).toBeLessThan(10_000);
});

test("a row larger than a document is split, and one past a limit is refused with nothing written", async () => {
  const host = hostOnConvex();
  const [ann] = await host.joined("ann");
  await ann.run("fill", ["big", 3 * MIB]);
  expect((await host.stored("big")).length).toBe(3 * MIB);
  const before = await host.dump();
  expect(await ann.run("fill", ["huge", 4 * MIB])).toMatchObject({ reason: "row-too-large" });
  expect(await ann.run("fill", ["more", 2 * MIB])).toMatchObject({ reason: "world-too-large" });
  expect(await host.dump()).toEqual(before);
  await ann.run("fill", ["big", 1]);
  expect((await host.dump()).jgValueParts).toEqual([]);
});

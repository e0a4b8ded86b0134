import { expect, test } from "bun:test";
import { hostOnConvex, yard } from "./hosted.fixture.js";

test("a view has nobody else's secrets, nothing hidden or far, and no seed", async () => {
  const host = hostOnConvex();
  const [ann, bob] = await host.joined("ann", "bob");
  await ann.run("hide", "for ann alone");
  await ann.run("spawn", { id: "ghost", hidden: true });
  await ann.run("spawn", { id: "distant", position: [60, 0, 0] });
  await ann.run("spawn", { id: "close", position: [-5, 0, -5] });
  await ann.send({ held: ["sprint"] });
  await host.pass(1000);
  const view = await bob.view();
  expect(view.snapshot.entities.map(({ id }) => id)).toEqual(["ann", "bob", "close"]);
  expect(Object.keys(view.snapshot.tables)).toEqual(["clock", "players"]);
  expect(JSON.stringify(await ann.view())).toContain("for ann alone");
});

test.each([1, 16, 50, 100, 700, undefined])(
  "with an aoiRadius of %p, the chunks that are read hold all that is in view",
  async (aoiRadius) => {
    const host = hostOnConvex({ ...yard, replication: { aoiRadius } });
    const [ann] = await host.joined("ann");
    const spacing = Math.max(8, (aoiRadius ?? 0) / 2);
    await ann.run("build", { count: 40 * 8, length: 0, spacing });
    for (const position of [
      [63.9, 0, 63.9],
      [128, 0, 0],
      [-0.1, 0, 64],
      [20 * spacing, 0, 4 * spacing],
    ]) {
      await ann.run("go", position);
      expect((await ann.view()).snapshot).toEqual(await host.inspect((ctx) => ctx.snapshot({ userId: "ann" })));
    }
  },
);

test("events reach only their audience, not those who join later, and are dropped in time", async () => {
  const host = hostOnConvex();
  const [ann, bob] = await host.joined("ann", "bob");
  await bob.run("go", [500, 0, 0]);
  await ann.run("emit", ["all", {}]);
  await ann.run("emit", ["to bob", { to: "bob" }]);
  await ann.run("emit", ["to nobody", { to: [] }]);
  await ann.run("emit", ["near ann", { near: [0, 0, 0] }]);
  await bob.run("go", [0, 0, 0]);
  const [late] = await host.joined("late");
  const heard = async (player) => (await player.view()).events.map(({ payload }) => payload);
  expect([await heard(ann), await heard(bob), await heard(late)]).toEqual([["all", "near ann"], ["all", "to bob"], []]);
  await host.pass(10_000);
  await ann.send();
  expect(await heard(ann)).toHaveLength(2);
  await host.pass(6000);
  expect(await heard(ann)).toEqual([]);
});

test("any string is an id, a key or a value", async () => {
  const host = hostOnConvex(yard, { auth: "anonymous" });
  for (const text of ["__proto__", "$x\0", "\ud800␛0000😀"]) {
    const player = host.player(text, { serverId: text, isGuest: true });
    expect(await player.join()).toMatchObject({ ok: true, serverId: text, userId: text });
    const value = JSON.parse(`{${JSON.stringify(text)}: [${JSON.stringify(text)}, -0], "a": {}}`);
    await player.run("set", [text, value]);
    await player.run("spawn", { id: `${text}!` });
    const { snapshot } = await player.view();
    expect(new Map(snapshot.store).get(text)).toEqual(value);
    expect(snapshot.entities.map(({ id }) => id)).toContain(`${text}!`);
    expect((await player.run("refuse", text)).reason).toBe(text);
  }
});

import { expect, test } from "bun:test";
import { defineGame } from "../game/defineGame.js";
import { expectMirrored } from "../net/replicator.fixture.js";
import { diary, gold, hooks, openTavern, tavern } from "../testing/world/tavern.fixture.js";

const OK = { ok: true };
const MIB = 2 ** 20;
const tavernWith = (fields) => defineGame({ ...tavern, ...fields });

/** Gives the list of all that reaches a link's client, as text. */
function eavesdrop(link) {
  const texts = [];
  link.tap((data, direction) => direction === "down" && texts.push(Buffer.from(data).toString("latin1")));
  return texts;
}

test("with late joiners whose view differs or is empty, and an entity that leaves view and returns, each mirror equals a fresh snapshot after every tick", async () => {
  const starts = { ann: 0, bob: 200 };
  const onNewPlayer = (ctx, { userId }) =>
    void ctx.scene.entity.spawn("hero", { id: userId, position: [starts[userId], 0, 0] });
  const game = tavernWith({ replication: { aoiRadius: 20 }, loop: { onNewPlayer } });
  const world = openTavern({ game, ticking: false, host: { spectators: true } });
  const viewers = [];
  async function join(userId, role, viewpoint) {
    const client = await world.join(userId, { role });
    if (viewpoint) client.setViewpoint(viewpoint);
    await world.advance(0);
    viewers.push({ viewer: { userId, role, viewpoint }, ctx: client.ctx, views: [] });
  }
  await join("ann", "player");
  world.ctx.scene.entity.spawn("cat", { id: "cat" });

  // The cat runs from Ann to Bob and back.
  for (let tick = 0; tick <= 100; tick++) {
    if (tick === 20) await join("bob", "player");
    if (tick === 30) await join("eye", "spectator", [0, 0, 900]);
    world.ctx.scene.entity.setPose("cat", { position: [200 - 4 * Math.abs(50 - tick), 0, 1], dt: 0.05 });
    world.host.tick(0.05);
    await world.advance(0);
    for (const each of viewers) {
      expectMirrored(world.ctx, each);
      const view = each.ctx.scene.entity.ids().join("+");
      if (view !== each.views.at(-1)) each.views.push(view);
    }
  }
  expect(viewers.map(({ views }) => views)).toEqual([["ann+cat", "ann", "ann+cat"], ["bob", "bob+cat", "bob"], [""]]);
});

test("private data that a command or a hook throws is in the host's log, and in no byte sent to the client", async () => {
  const blurt = (ctx) => {
    throw new Error(diary.read(ctx, "ann"));
  };
  const onNewPlayer = (ctx, { userId }) => userId === "cat" && blurt(ctx);
  const commands = { ...tavern.commands, blurt: { apply: blurt }, pry: { validate: blurt, apply() {} } };
  const world = openTavern({ game: tavernWith({ commands, loop: { onNewPlayer } }) });
  const links = [world.createLink(), world.createLink(), world.createLink()];
  const heard = links.map(eavesdrop);
  const ann = await world.join("ann", { link: links[0] });
  await world.wait(ann.run("confide", "ann's-secret"));
  const bob = await world.join("bob", { link: links[1] });
  const outcomes = await world.wait(
    Promise.all([bob.run("blurt"), bob.run("pry"), world.connect("cat", { link: links[2] })]),
  );

  expect(outcomes.map(({ ok }) => ok)).toEqual([false, false, false]);
  expect(world.takeErrors().map(({ error }) => error.message)).toEqual(Array(3).fill("ann's-secret"));
  expect(heard.map((texts) => texts.join().includes("ann's-secret"))).toEqual([true, false, false]);
});

test.each([
  ["inside", 10_000, false, { joins: 1, leaves: 0 }],
  ["outside", 15_001, true, { joins: 2, leaves: 1 }],
])(
  "a resume %s the grace period whose replies are lost twice running keeps the user and leaks no seat",
  async (_, awayMs, isExpired, count) => {
    const world = openTavern();
    const ann = await world.join("ann");
    await world.wait(ann.run("buy"));
    ann.link.set({ offline: true });
    await world.advance(awayMs);
    const heard = eavesdrop(ann.link);
    let losses = 0;
    ann.link.tap((data) => String(data).includes("resumeTicket") && losses++ < 2 && ann.link.cut());
    ann.link.heal();
    await world.until(() => ann.status === "connected");
    await world.advance(20_000);

    expect([losses, heard.join().includes("resume-expired")]).toEqual([3, isExpired]);
    expect([ann.userId, gold(ann.ctx, "ann"), hooks.read(world.ctx, "ann")]).toEqual(["ann", 90, count]);
    await world.wait(ann.close());
    await world.advance(100);
    expect(world.host.worlds()).toEqual([]);
  },
);

test("what waits for a client that stops reading levels off, and others are unaffected", async () => {
  const world = openTavern({ link: { rttMs: 20 } });
  const [slow, ann] = [await world.join("slow"), await world.join("ann")];
  slow.link.set({ reading: false });
  const readBefore = slow.link.bytes.down;
  const muralOf = ({ ctx }) => ctx.game.store.get("mural");
  for (let n = 0; n < 100; n++) {
    const mural = `${n}`.padEnd(100_000, ".");
    world.ctx.game.store.set("mural", mural);
    await world.advance(70);
    expect(muralOf(ann) === mural).toBe(true);
  }
  expect(await world.wait(ann.run("buy"), 100)).toEqual(OK);

  slow.link.heal();
  await world.advance(200);
  // Ann was sent 10 MB. The host let 1 MiB and one frame wait, and then sent one baseline.
  expect(slow.link.bytes.down - readBefore).toBeWithin(MIB, MIB + 250_000);
  expect([slow.status, muralOf(slow) === muralOf(ann)]).toEqual(["connected", true]);
});

test("a first join whose hello is held up for ten seconds is timed-out", async () => {
  const world = openTavern();
  const link = world.createLink({ rttMs: 100 });
  const joining = world.connect("ann", { link });
  await world.advance(75);
  link.set({ stalled: "up" });
  expect(await world.wait(joining)).toEqual({ ok: false, reason: "timed-out" });
  expect(world.now()).toBe(10_100);
});

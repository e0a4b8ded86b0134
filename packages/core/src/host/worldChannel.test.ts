import { expect, test } from "bun:test";
import { createGameContext } from "../game/createGameContext.js";
import { defineGame } from "../game/defineGame.js";
import { createWorldMirror, pullWorld } from "../net/worldMirror.js";
import { createHostedWorldSession } from "./hostedWorldSession.js";
import { createWorldClientLink, createWorldHost } from "./worldChannel.js";

const definition = defineGame({
  name: "test",
  simulation: { hz: 20 },
  commands: { earn: { apply: (ctx) => ctx.game.economy.grant(ctx.player.userId, "SECRET-coin", 1) } },
  loop: {
    onInit: (ctx) => Array.from({ length: 50 }, () => ctx.scene.entity.spawn("tree")),
    onNewPlayer: (ctx, { userId }) => ctx.scene.entity.spawn("hero", { id: userId }),
    onPlayerLeave: (ctx, { userId }) => ctx.scene.entity.despawn(userId),
  },
});

function connect(host, userId) {
  const ctx = createGameContext({ definition });
  const frames = [];
  const link = createWorldClientLink(ctx, (frame) => connection.receive(frame));
  const connection = host.connect(userId, (frame) => {
    frames.push(JSON.parse(JSON.stringify(frame)));
    link.receive(frames.at(-1));
  });
  link.join(true);
  return { ctx, frames, link, connection };
}

test("clients get a baseline, then diffs of only what changed and what they may see", () => {
  const session = createHostedWorldSession({ definition });
  const world = session.runner().context();
  const host = createWorldHost(session);
  const [ann, bob] = [connect(host, "ann"), connect(host, "bob")];
  ann.link.input({ held: ["moveForward"] });
  ann.link.command("earn");
  world.scene.entity.spawn("trap", { id: "SECRET-trap", hidden: true });
  session.tick(0.05);
  host.broadcast();
  world.scene.entity.despawn("SECRET-trap");
  host.broadcast();
  host.broadcast();

  expect(bob.frames.map(({ t }) => t)).toEqual(["baseline", "diff", "diff"]);
  expect(bob.frames[1].diff.entities.map(({ id, position }) => [id, position])).toEqual([["ann", [0, 0, 0.25]]]);
  expect(JSON.stringify(bob.frames)).not.toMatch(/SECRET|rng/);
  expect(ann.ctx.snapshot()).toEqual(world.snapshot({ userId: "ann" }));
  expect([ann.ctx.game.economy.balance("ann", "SECRET-coin"), ann.link.revision()]).toEqual([1, session.revision()]);
});

test("malformed frames change nothing, and an old connection's close does not remove its player", () => {
  const session = createHostedWorldSession({ definition });
  const host = createWorldHost(session);
  const [old, current] = [connect(host, "ann"), connect(host, "ann")];
  const revision = session.revision();
  for (const frame of [null, { t: "?" }, { t: "input", frame: 7 }, { t: "command" }]) current.connection.receive(frame);
  old.connection.close();
  old.link.command("earn");
  expect([session.members(), session.revision()]).toEqual([["ann"], revision]);
  current.link.leave();
  expect(session.members()).toEqual([]);
});

test("a mirror that is too far behind gets a baseline, and one with no viewer gets what is public", () => {
  const session = createHostedWorldSession({ definition });
  const ctx = createGameContext({ definition });
  const mirror = createWorldMirror(ctx);
  pullWorld(session, mirror);
  session.join("ann");
  session.command("ann", "earn");
  const kinds = Array.from({ length: 65 }, () => session.tick(0.05) && session.sync(mirror.revision()).kind);
  expect(kinds).toEqual([...Array(64).fill("diff"), "baseline"]);
  pullWorld(session, mirror);
  expect(ctx.snapshot()).toEqual(session.runner().snapshot({ userId: "a stranger" }));
});

test("a send that throws costs that client a baseline, and the others nothing", () => {
  const failures = [];
  const host = createWorldHost(createHostedWorldSession({ definition, onError: (error) => failures.push(error) }));
  const kinds = [];
  const send = ({ t }) => {
    if (kinds.push(t) === 2) throw new Error("gone");
  };
  host.connect("ann", send).receive({ t: "join" });
  const bob = connect(host, "bob");
  for (let i = 0; i < 2; i++) {
    host.session().tick(0.05);
    host.broadcast();
  }
  expect([kinds, bob.ctx.sim.tick(), failures.length]).toEqual([["baseline", "diff", "baseline"], 2, 1]);
});

test("a user who is refused is not shown the hidden entity that has their id", () => {
  const session = createHostedWorldSession({ definition });
  session.runner().context().scene.entity.spawn("chest", { id: "treasure", hidden: true });
  const host = createWorldHost(session);
  const { ctx } = connect(host, "treasure");
  host.broadcast();
  expect([ctx.scene.entity.ids().length, ctx.scene.entity.get("treasure")]).toEqual([50, null]);
});

test("a mirror refuses a diff after a gap, and starts again with another session", () => {
  const [first, second] = [1, 2].map(() => createHostedWorldSession({ definition }));
  const ctx = createGameContext({ definition });
  const mirror = createWorldMirror(ctx);
  first.join("ann");
  pullWorld(first, mirror);
  first.tick(0.05);
  const { revision } = first.sync(null);
  first.tick(0.05);
  expect(() => mirror.applyDiff(first.sync(revision).diff)).toThrow("builds on revision");
  second.join("bob");
  pullWorld(second, mirror);
  expect(ctx.game.players.ids()).toEqual(["bob"]);
});

import { expect, test } from "bun:test";
import { replicated } from "../net/replicator.fixture.js";
import { defineKeyedStore } from "../state/defineKeyedStore.js";
import { createTestWorld } from "../testing/world/createTestWorld.js";
import { createGameContext } from "./createGameContext.js";
import { defineGame } from "./defineGame.js";
import { defineViewerFilter } from "./defineViewerFilter.js";

const teams = defineKeyedStore("teams", "none", { serverOnly: true });
const filter = defineViewerFilter({ landmine: (ctx, mine, viewer) => teams.read(ctx, viewer.userId) === mine.meta });

function minefield() {
  const world = replicated({ replication: { aoiRadius: 32, filter } });
  for (const userId of ["ann", "bob"]) world.session.join(userId);
  teams.write(world.ctx, "ann", "red");
  world.ctx.scene.entity.spawn("landmine", { id: "tripwire", meta: "red", position: [1, 0, 2] });
  world.ctx.scene.entity.stats.set("tripwire", "charges", { max: 3, current: 3 });
  const [ann, bob] = [world.watch("ann"), world.watch("bob")];
  world.tick();
  return { ...world, ann, bob };
}

const textOf = ({ frames }) => Buffer.concat(frames).toString("latin1");

test("a refused viewer is sent no byte of the entity, not even the names of its kind and stats", () => {
  const { ctx, tick, ann, bob } = minefield();
  ctx.scene.entity.setPose("tripwire", { position: [3, 0, 2] });
  tick();
  expect(ann.ctx.scene.entity.get("tripwire")).toMatchObject({ position: [3, 0, 2], hidden: false, meta: "red" });
  expect(bob.ctx.scene.entity.ids()).toEqual([]);
  for (const word of ["landmine", "tripwire", "charges"]) {
    expect([textOf(ann).includes(word), textOf(bob).includes(word)]).toEqual([true, false]);
  }
});

test("an entity comes and goes as the rule's answer changes, though it is not touched", () => {
  const { ctx, tick, ann, bob } = minefield();
  teams.write(ctx, "bob", "red");
  teams.write(ctx, "ann", "blue");
  tick();
  expect([ann.ctx.scene.entity.ids(), bob.ctx.scene.entity.ids()]).toEqual([[], ["tripwire"]]);
});

test("an entity that stands still costs its viewer no bytes", () => {
  const { tick, ann, bob } = minefield();
  tick();
  expect(ann.frames.at(-1)).toEqual(bob.frames.at(-1));
});

test("a client that fell behind gets the entity again with its baseline", () => {
  const { ctx, tick, ann } = minefield();
  ann.backlog = 1e9;
  ctx.scene.entity.setPose("tripwire", { position: [5, 0, 5] });
  tick();
  ann.backlog = 0;
  tick();
  expect(ann.ctx.scene.entity.get("tripwire").position).toEqual([5, 0, 5]);
});

test("cues about the entity reach only the players who are sent it", () => {
  const { ctx, tick, ann, bob } = minefield();
  const heard = [];
  for (const client of [ann, bob])
    client.ctx.game.events.on("entity.floatText", () => heard.push(client.viewer.userId));
  ctx.scene.entity.floatText({ instanceId: "tripwire", text: "armed" });
  tick();
  expect(heard).toEqual(["ann"]);
});

test("the JSON API filters too, and without a viewer leaves the kind out", () => {
  const { ctx, session, tick } = minefield();
  const idsIn = (sync) => (sync.snapshot ?? sync.diff).entities.map(({ id }) => id);
  const since = session.revision();
  session.sync(null);
  ctx.scene.entity.setPose("tripwire", { position: [3, 0, 2] });
  tick();
  const viewers = [{ userId: "ann" }, { userId: "bob" }, undefined];
  expect(viewers.map((viewer) => idsIn(session.sync(since, viewer)))).toEqual([["tripwire"], [], []]);
});

test("a player is sent their own body whatever the rule says, and predicts it", async () => {
  const game = defineGame({
    name: "ghosts",
    simulation: { hz: 20 },
    replication: { filter: defineViewerFilter({ ghost: () => false }) },
    loop: { onNewPlayer: (ctx, { userId }) => void ctx.scene.entity.spawn("ghost", { id: userId, role: "player" }) },
  });
  const world = createTestWorld({ game });
  const [ann, bob] = [await world.join("ann"), await world.join("bob")];
  ann.setInput({ held: ["moveForward"] });
  await world.until(() => ann.ctx.scene.entity.get("ann").position[2] > 2);
  expect([ann.ctx.scene.entity.ids(), bob.ctx.scene.entity.ids()]).toEqual([["ann"], ["bob"]]);
  expect(ann.stats.corrections).toBe(0);
  await world.close();
});

test.each([
  ["throws", () => JSON.parse("{"), /JSON/],
  ["writes", (ctx) => ctx.scene.entity.despawn("a"), /A viewer rule may only read/],
  ["gives a count", () => 1, /must give true or false/],
])("a rule that %s shows nothing, and is reported once for a state", (_how, rule, message) => {
  const reports = [];
  const definition = defineGame({ name: "broken", replication: { filter: defineViewerFilter({ spy: rule }) } });
  const ctx = createGameContext({ definition, onError: (error, source) => reports.push([error.message, source]) });
  for (const id of ["a", "b"]) ctx.scene.entity.spawn("spy", { id });
  expect(ctx.snapshot({ userId: "ann" }).entities).toEqual([]);
  expect(reports).toEqual([[expect.stringMatching(message), 'the viewer rule of "spy"']]);
  expect(ctx.scene.entity.ids()).toEqual(["a", "b"]);
});

test("wrong filters are refused where they are written", () => {
  expect(() => defineViewerFilter({ spy: true })).toThrow('The viewer rule of "spy"');
  expect(() => defineViewerFilter(() => true)).toThrow("defineViewerFilter's rules");
  expect(() => defineGame({ name: "x", replication: { filter: () => true } })).toThrow("defineViewerFilter");
});

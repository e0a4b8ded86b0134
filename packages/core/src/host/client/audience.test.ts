import { describe, expect, test } from "bun:test";
import { KEPT_EVENTS } from "../../net/eventLog.js";
import { FORWARD, openCourse } from "./course.fixture.js";

function listen(client) {
  const heard = [];
  client.ctx.game.events.on("news", (payload) => heard.push(payload));
  return heard;
}

const count = (length) => Array.from({ length }, (_, n) => n);

describe("events", () => {
  test("reach only their audience, in no byte sent to another, and only if their command commits", async () => {
    const tell = {
      apply(ctx, { text, audience, reason }) {
        ctx.game.events.emit("news", text, audience);
        return reason && { reason };
      },
    };
    const world = openCourse({ replication: { aoiRadius: 32 }, commands: { tell } }, { host: { spectators: true } });
    const clients = [await world.join("ann"), await world.join("bob"), await world.join("eve", { role: "spectator" })];
    const [ann, bob] = clients;
    world.ctx.scene.entity.setPose("bob", { position: [500, 0, 0] });
    const heard = clients.map(listen);
    let bobsBytes = "";
    bob.link.tap((data) => {
      bobsBytes += typeof data === "string" ? data : Buffer.from(data).toString("latin1");
    });
    const tellings = [
      { text: "for-all" },
      { text: "secret-for-ann", audience: { to: "ann" } },
      { text: "secret-here", audience: { near: [3, 0, 3] } },
      { text: "far-off", audience: { near: [510, 0, 0], to: ["ann", "bob"] } },
      { text: "secret-of-host", audience: { to: [] } },
      { text: "secret-undone", reason: "no" },
    ];
    for (const telling of tellings) await world.wait(ann.run("tell", telling));
    bob.link.cut();
    await world.advance(3000);
    expect(heard).toEqual([
      ["for-all", "secret-for-ann", "secret-here"],
      ["for-all", "far-off"],
      ["for-all", "secret-here"],
    ]);
    expect([bobsBytes.includes("far-off"), bobsBytes.includes("secret")]).toEqual([true, false]);
    expect(() => world.ctx.game.events.emit("news", "oops", { to: undefined })).toThrow("`to`");
  });

  test("come once and in order through cuts and falling behind, with the state of their frame", async () => {
    const onTick = (ctx) => {
      ctx.game.store.set("last", ctx.sim.tick());
      ctx.game.events.emit("news", ctx.sim.tick());
    };
    const world = openCourse({ loop: { onTick } });
    const ann = await world.join("ann");
    const heard = listen(ann);
    ann.ctx.game.events.on("news", (tick) => expect(ann.ctx.game.store.get("last")).toBeGreaterThanOrEqual(tick));
    for (const fault of [ann.link.cut, ann.link.halfOpen, () => ann.link.set({ backlogBytes: 9e6 }), ann.link.cut]) {
      await world.advance(1500);
      fault();
      await world.advance(2000);
      ann.link.heal();
    }
    expect(heard.length).toBeGreaterThan(250);
    expect(heard).toEqual(count(heard.length).map((n) => heard[0] + n));
  });

  test("of any number fit in one frame, but only the latest wait for a client that is away", async () => {
    const world = openCourse();
    const ann = await world.join("ann");
    const heard = listen(ann);
    const burst = async () => {
      for (const n of count(3000)) world.ctx.game.events.emit("news", n);
      await world.advance(1000);
    };
    await burst();
    expect(heard.splice(0)).toEqual(count(3000));
    ann.link.set({ offline: true });
    await burst();
    ann.link.heal();
    await world.advance(5000);
    expect(heard).toEqual(count(3000).slice(-KEPT_EVENTS));
  });

  test("from before a join are not sent, but a new boot's are to a client that resumes", async () => {
    const world = openCourse();
    const bob = await world.join("bob");
    world.ctx.game.events.emit("news", "before");
    const ann = await world.join("ann");
    const heard = listen(ann);
    ann.link.set({ offline: true });
    await world.restart();
    await world.until(() => bob.status === "reconnecting");
    await world.until(() => bob.status === "connected");
    world.ctx.game.events.emit("news", "while away");
    ann.link.heal();
    await world.advance(5000);
    expect(heard).toEqual(["while away"]);
  });
});

describe("membership", () => {
  test("a spectator sees from a viewpoint that lasts through a cut, and can change nothing", async () => {
    const onInit = (ctx) => [0, 300].map((x) => ctx.scene.entity.spawn("post", { id: `at ${x}`, position: [x, 0, 0] }));
    const commands = { go: { apply() {} } };
    const world = openCourse(
      { replication: { aoiRadius: 32 }, commands, loop: { onInit } },
      { host: { spectators: true } },
    );
    const [ann, eve] = [await world.join("ann"), await world.join("ann", { role: "spectator" })];
    expect(eve.ctx.scene.entity.ids()).toEqual(["ann", "at 0"]);
    eve.setViewpoint([290, 0, 0]);
    eve.setInput(FORWARD);
    await world.advance(500);
    expect(eve.ctx.scene.entity.ids()).toEqual(["at 300"]);
    eve.link.cut();
    eve.ctx.subscribe(() => expect(eve.ctx.scene.entity.ids()).toEqual(["at 300"]));
    expect(await world.wait(eve.run("go"))).toMatchObject({ ok: false, reason: "spectator" });
    expect([ann.status, world.ctx.scene.entity.get("ann").position]).toEqual(["connected", [0, 0, 0]]);
    expect(() => eve.setViewpoint([NaN, 0, 0])).toThrow("viewpoint");
    expect(() => ann.setViewpoint([300, 0, 0])).toThrow("spectator");
  });

  test("the host takes no viewpoint from a player", async () => {
    const world = openCourse({ replication: { aoiRadius: 32 }, loop: { onNewPlayer() {} } });
    const { seat } = await world.wait(world.host.join({ userId: "ann", gameId: "course", viewpoint: [300, 0, 0] }));
    world.ctx.scene.entity.spawn("post", { position: [300, 0, 0] });
    expect(seat.setViewpoint([300, 0, 0])).toMatchObject({ ok: false, reason: "not-a-spectator" });
    expect(world.host.view({ userId: "ann", serverId: "course" }).serverState.snapshot.entities).toEqual([]);
  });

  test("a second connection displaces the first, which is told why, and refusals have their reasons", async () => {
    const world = openCourse();
    const first = await world.join("ann");
    const second = await world.join("ann");
    await world.advance(5000);
    expect([first.closedBy.reason, second.status]).toEqual(["displaced", "connected"]);
    const refusals = [{ role: "spectator" }, { gameId: "other" }, { link: { offline: true } }];
    const outcomes = await world.wait(Promise.all(refusals.map((options) => world.connect("bob", options))));
    expect(outcomes.map(({ reason }) => reason)).toEqual(["no-spectators", "unknown-game", "unreachable"]);
  });
});

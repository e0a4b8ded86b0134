import { describe, expect, test } from "bun:test";
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { connectWorld } from "../index.js";
import { createRig } from "../testing/createRig.fixture.js";
import { diary, gold, hooks, notes, shop } from "../testing/shop.fixture.js";

const isFrame = (message) => message instanceof Uint8Array;
const positionOf = (ctx, id) => ctx.scene.entity.get(id).position;

function statusesOf(world) {
  const statuses = [];
  world.onStatus((status) => statuses.push(status));
  return statuses;
}

describe.each([
  ["ticking", true],
  ["standing still", false],
])("in a world that is %s", (_, ticking) => {
  test("the mirror holds the baseline when the join resolves", async () => {
    const rig = createRig({ ticking });
    const seen = rig.connect("ann").then(({ world }) => [world.ctx.scene.entity.ids(), gold(world.ctx, "ann")]);
    expect(await rig.wait(seen)).toEqual([["ann", "counter"], 100]);
  });

  test.each(["note", "scribble"])("the mirror shows the writes of %s when run resolves", async (command) => {
    const rig = createRig({ ticking });
    const ann = await rig.join("ann");
    for (const n of [1, 2, 3]) {
      expect(await rig.wait(ann.run(command, { n }).then(() => notes.read(ann.ctx).length))).toBe(n);
    }
  });
});

describe("the mirror", () => {
  test("refuses writes and commands, and points to run", async () => {
    const { ctx } = await createRig().join("ann");
    expect(() => notes.write(ctx, [1])).toThrow("read-only mirror");
    expect(() => ctx.scene.entity.setPose("ann", { position: [1, 0, 0] })).toThrow("read-only mirror");
    expect(() => ctx.game.commands.run("buy")).toThrow('world.run("buy"');
  });

  test("private data is in no byte sent to anyone else, over join, resume, refusals and JSON views", async () => {
    const rig = createRig({ policy: { spectators: true } });
    const [ann, early] = [await rig.join("ann"), await rig.join("early")];
    await rig.wait(ann.run("confide", "first-secret"));
    const [late, watcher] = [await rig.join("late"), await rig.join("eye", { role: "spectator" })];
    const json = rig.backend("json");
    json.feeds.subscribeServer("shop", () => {});
    await rig.wait(json.transport.joinServer({ gameId: "shop" }));
    early.wire.cut();
    await rig.wait(ann.run("confide", "second-secret"));
    await rig.wait(early.run("confide", 7));

    const textOf = ({ wire }) =>
      wire.received.map((message) => (isFrame(message) ? Buffer.from(message) : JSON.stringify(message))).join();
    const ticket = ann.wire.received.find((message) => message.result?.resumeTicket).result.resumeTicket.token;
    const { client } = ann.wire.sent.find(({ t }) => t === "join");
    expect(textOf(ann)).toMatch(/first-secret.*second-secret/s);
    for (const other of [early, late, watcher, json]) {
      expect(textOf(other)).toContain("counter");
      expect(textOf(other)).not.toMatch(new RegExp(`-secret|${ticket}|${client}`));
    }
    expect([diary.read(late.ctx, "ann"), gold(late.ctx, "ann")]).toEqual(["", 0]);
  });

  test("a frame that cannot be read is reported, and a fresh baseline mends the mirror", async () => {
    const rig = createRig({ ticking: false });
    const ann = await rig.join("ann");
    ann.wire.loses = (message) => isFrame(message) && message.fill(0x7f) && false;
    const bought = ann.run("buy");
    await rig.clock.until(() => ann.status === "reconnecting");
    ann.wire.loses = () => false;
    expect(await rig.wait(bought)).toEqual({ ok: true });
    expect(gold(ann.ctx, "ann")).toBe(90);
    expect(rig.takeErrors()).toEqual([expect.stringContaining("a frame from the host")]);
  });
});

describe("input", () => {
  test("walks the avatar, is let go on a disconnect, and is repeated after the reconnect", async () => {
    const rig = createRig();
    const ann = await rig.join("ann");
    ann.setInput({ held: ["moveForward"] });
    await rig.clock.advance(1000);
    expect(positionOf(ann.ctx, "ann")[2]).toBeGreaterThan(1);

    ann.wire.offline = true;
    ann.wire.cut();
    await rig.clock.advance(1000);
    const rested = positionOf(rig.ctx(), "ann");
    await rig.clock.advance(1000);
    expect(positionOf(rig.ctx(), "ann")).toEqual(rested);

    ann.wire.offline = false;
    await rig.clock.until(() => ann.status === "connected");
    await rig.clock.advance(1000);
    expect(positionOf(ann.ctx, "ann")[2]).toBeGreaterThan(rested[2] + 1);
  });

  test("a stick that is released stops the avatar even if the driver never advances again", async () => {
    const rig = createRig();
    const ann = await rig.join("ann");
    ann.advance(1);
    ann.setInput({ axes: { moveZ: 1 } });
    await rig.clock.advance(400);
    expect(rig.ctx().game.players.input("ann").axes).toEqual({ moveZ: 1 });
    ann.setInput({ axes: { moveZ: 0 } });
    await rig.clock.advance(400);
    expect(rig.ctx().game.players.input("ann").axes).toEqual({ moveZ: 0 });
  });

  test("a look that changes 240 times a second is sent at most 30 times", async () => {
    const ann = await createRig().join("ann");
    for (let frame = 0; frame < 240; frame++) {
      ann.setInput({ look: { yaw: frame / 100, pitch: 0 } });
      ann.advance(1 / 240);
    }
    expect(ann.wire.sent.filter(({ t }) => t === "input").length).toBeWithin(25, 32);
  });

  test("a malformed frame throws with the field's name", async () => {
    const ann = await createRig().join("ann");
    expect(() => ann.setInput({ held: "jump" })).toThrow("held:");
  });
});

describe("status", () => {
  test("goes through reconnecting and back, and ends as closed by left", async () => {
    const rig = createRig();
    const ann = await rig.join("ann");
    const statuses = statusesOf(ann);
    expect([ann.status, ann.closedBy]).toEqual(["connected", null]);
    ann.wire.cut();
    await rig.clock.advance(1000);
    await rig.wait(ann.close());
    expect(statuses).toEqual(["reconnecting", "connected", "closed"]);
    expect(ann.closedBy).toEqual({ reason: "left" });
    expect(hooks.read(await rig.saved(), "ann")).toEqual({ joins: 1, leaves: 1 });
    expect(await ann.run("buy")).toEqual({ ok: false, reason: "closed" });
  });

  test("is closed by removed when the host takes the player out", async () => {
    const rig = createRig();
    const ann = await rig.join("ann");
    await rig.wait(rig.host.leaveServer({ userId: "ann", serverId: "shop" }));
    expect([ann.status, ann.closedBy]).toEqual(["closed", { reason: "removed" }]);
  });

  test("is closed by unauthorized when a reconnection is turned away, but outlasts an outage of the check", async () => {
    let authenticate = () => "ann";
    const rig = createRig({ router: { authenticate: () => authenticate() } });
    const ann = await rig.join("ann");
    authenticate = () => Promise.reject(new Error("down"));
    ann.wire.cut();
    await rig.clock.advance(1000);
    expect([ann.status, rig.takeErrors()[0]]).toEqual(["reconnecting", "authenticate: down"]);
    authenticate = () => null;
    await rig.clock.until(() => ann.status === "closed");
    expect(ann.closedBy).toEqual({ reason: "unauthorized" });
  });

  test("a listener that throws is reported, and the others are still told", async () => {
    const rig = createRig();
    const ann = await rig.join("ann");
    ann.onStatus(() => JSON.parse("{"));
    const statuses = statusesOf(ann);
    await rig.wait(ann.close());
    expect([statuses, rig.takeErrors()]).toEqual([["closed"], [expect.stringContaining("a listener")]]);
  });

  test("a host that falls silent is given up on, and an idle one that answers pings is not", async () => {
    const rig = createRig({ ticking: false });
    const ann = await rig.join("ann");
    ann.advance(0);
    const statuses = statusesOf(ann);
    await rig.clock.advance(60_000);
    expect(statuses).toEqual([]);
    ann.wire.loses = () => true;
    await rig.clock.advance(15_000);
    expect(statuses).toEqual(["reconnecting"]);
  });

  test("a tab whose timers fire once a minute keeps its connection", async () => {
    const rig = createRig({ ticking: false });
    const ann = await rig.join("ann");
    for (let minute = 0; minute < 10; minute++) {
      rig.clock.stall(60_000);
      await rig.clock.advance(0);
    }
    expect([ann.status, ann.wire.connections.length]).toEqual(["connected", 1]);
  });

  test("close does not wait for a host that is cut off meanwhile", async () => {
    const rig = createRig({ ticking: false });
    const ann = await rig.join("ann");
    ann.wire.cutAt(({ t }) => t === "leave");
    const startMs = rig.clock.now();
    await rig.wait(ann.close());
    expect(rig.clock.now()).toBe(startMs);
  });
});

describe("a first join", () => {
  test.each([
    ["a host that is down", "unreachable", (wire) => Object.assign(wire, { offline: true })],
    ["a cut before the baseline", "unreachable", (wire) => wire.cutAt(isFrame)],
    ["a baseline that never comes", "timed-out", (wire) => Object.assign(wire, { loses: isFrame })],
  ])("that meets %s resolves as %s", async (_, reason, breakWire) => {
    const rig = createRig({ ticking: false });
    const wire = rig.wire();
    breakWire(wire);
    expect(await rig.wait(rig.connect("ann", { wire }))).toMatchObject({ ok: false, reason });
  });

  test("names a game that the host lacks", async () => {
    const rig = createRig();
    const refusal = { ok: false, reason: "unknown-game", detail: 'This server has no game "unknown".' };
    expect(await rig.wait(rig.connect("ann", { gameId: "unknown" }))).toEqual(refusal);
  });

  test("outlasts a load that takes longer than the heartbeat allows for silence", async () => {
    const slowly = (store) => new Promise((resolve) => rig.clock.after(40_000, () => resolve(store.load())));
    const rig = createRig({
      policy: { storeTimeoutMs: 50_000 },
      adaptStore: (store) => ({ ...store, load: () => slowly(store) }),
    });
    expect((await rig.join("ann")).wire.connections).toHaveLength(1);
  });

  test.each([
    [{ url: "http://127.0.0.1" }, 'url must be like "ws://host:port"'],
    [{}, "Give either url or pipe"],
    [{ url: "ws://127.0.0.1", userId: "" }, "userId: expected text"],
    [{ url: "ws://127.0.0.1", severId: "a" }, 'The nearest is "serverId"'],
  ])("with the options %j rejects before it connects", async (options, message) => {
    await expect(connectWorld({ game: shop, ...options })).rejects.toThrow(message);
  });
});

test("a wrong command name or input fails to compile", () => {
  const flags = "--ignoreConfig --noEmit --strict --skipLibCheck --module nodenext --target es2022".split(" ");
  const command = ["run", "--silent", "tsc", ...flags, join(import.meta.dir, "typedRun.fixture.ts")];
  const { status, stdout, stderr } = spawnSync(process.execPath, command, { cwd: import.meta.dir, encoding: "utf8" });
  expect({ status, output: stdout + stderr }).toEqual({ status: 0, output: "" });
});

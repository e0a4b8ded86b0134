import { describe, expect, test } from "bun:test";
import { createHostRouter } from "../index.js";
import { createRig } from "../testing/createRig.fixture.js";
import { hooks, notes } from "../testing/shop.fixture.js";

const MIB = 2 ** 20;
const OK = { ok: true };
const message = (fields) => JSON.stringify({ v: 1, id: 7, ...fields });
const ping = (pad) => message({ t: "ping", at: 0, pad });
const pingOfBytes = (bytes) => ping("x".repeat(bytes - ping("").length));
const nested = (depth) => JSON.parse(`${"[".repeat(depth)}${"]".repeat(depth)}`);

describe.each(["before", "after"])("%s hello", (when) => {
  async function setUp() {
    const rig = createRig({ ticking: false });
    const [ann, client] = [await rig.join("ann"), rig.raw()];
    if (when === "after") await client.join("bob");
    return { rig, ann, client };
  }

  test.each([
    ["text that is not JSON", ["{"], "malformed-message"],
    ["JSON that is not an object", ["null"], "malformed-message"],
    ["a binary message", [new Uint8Array(4)], "malformed-message"],
    ["an unknown type", [message({ t: "constructor" })], "malformed-message"],
    ["a field of the wrong type", [message({ t: "join", gameId: 5 })], "malformed-message"],
    ["an overlong id", [message({ t: "join", gameId: "x".repeat(257) })], "malformed-message"],
    ["a bad input frame", [message({ t: "input", serverId: "shop", frame: { held: 1 } })], "malformed-message"],
    ["another version", [message({ v: 2, t: "hello" })], "reload-required"],
    ["one byte over 1 MiB", [pingOfBytes(MIB + 1)], "payload-too-large"],
    ["over 1 MiB of wide characters", [ping("é".repeat(MIB / 2))], "payload-too-large"],
    ["65 levels", [ping(nested(64))], "too-deep"],
    ["a flood", Array(5001).fill(ping()), "rate-limited"],
  ])("%s closes only that connection, with the reason", async (_, messages, reason) => {
    const { rig, ann, client } = await setUp();
    for (const data of messages) client.handleRaw(data);
    expect([client.received.at(-1), client.closedFor]).toMatchObject([{ t: "reply", ok: false, reason }, reason]);
    expect([await rig.wait(ann.run("buy")), ann.wire.connections.length]).toEqual([OK, 1]);
  });

  test.each([
    ["exactly 1 MiB", pingOfBytes(MIB)],
    ["64 levels", ping(nested(63))],
    ["brackets inside a string", ping(`\\"${"[".repeat(100)}`)],
  ])("a message of %s is taken", async (_, data) => {
    const { client } = await setUp();
    client.handleRaw(data);
    expect([client.received.at(-1).t, client.closedFor]).toEqual(["pong", undefined]);
  });
});

describe("a connection", () => {
  test("must say hello first, once, and within ten seconds", async () => {
    const rig = createRig();
    const [hasty, twice, silent] = [rig.raw(), rig.raw(), rig.raw()];
    await hasty.ask({ t: "join", gameId: "shop" });
    for (const userId of ["ann", "bob"]) await twice.ask({ t: "hello", userId });
    await rig.clock.advance(10_000);
    const reasons = [hasty, twice, silent].map(({ closedFor }) => closedFor);
    expect(reasons).toEqual(["unauthorized", "malformed-message", "hello-timeout"]);
  });

  test("may send hello, join and a command without waiting", async () => {
    const rig = createRig({ router: { authenticate: async ({ userId }) => userId } });
    const client = rig.raw();
    client.handleRaw(message({ t: "hello", userId: "ann" }));
    client.handleRaw(message({ t: "join", gameId: "shop" }));
    expect(await client.run("buy")).toMatchObject(OK);
  });

  test("cannot pile up messages behind a hello that hangs", () => {
    const client = createRig({ router: { authenticate: () => new Promise(() => {}) } }).raw();
    client.handleRaw(message({ t: "hello" }));
    for (let n = 0; n < 5; n++) client.handleRaw(message({ t: "join", gameId: "shop", pad: "x".repeat(MIB - 100) }));
    expect(client.closedFor).toBe("too-many-pending");
  });

  test("that closes during its join leaks no seat", async () => {
    const rig = createRig({ ticking: false });
    const [client, release] = [rig.raw(), rig.store().hold()];
    await client.ask({ t: "hello", userId: "ann" });
    client.handleRaw(message({ t: "join", gameId: "shop" }));
    client.close();
    release();
    await rig.clock.advance(15_000);
    expect([rig.host.worlds(), hooks.read(await rig.saved(), "ann")]).toEqual([[], { joins: 1, leaves: 1 }]);
  });

  test("has commands and joins beyond its limits refused, and stays open", async () => {
    const once = { count: 1, perMs: 1000 };
    const rig = createRig({ ticking: false, router: { limits: { runCommand: once, join: once } } });
    const client = rig.raw();
    await client.join("ann");
    const limited = { reason: "rate-limited" };
    expect([await client.run("buy"), await client.run("buy")]).toMatchObject([OK, limited]);
    expect(await client.ask({ t: "join", gameId: "shop", serverId: "b" })).toMatchObject(limited);
    await rig.clock.advance(1000);
    expect(await client.run("buy")).toMatchObject(OK);
  });

  test("cannot act in a world that its user joined on another", async () => {
    const rig = createRig();
    await rig.join("ann");
    const client = rig.raw();
    await client.ask({ t: "hello", userId: "ann" });
    expect(await client.run("buy")).toMatchObject({ reason: "not-a-member" });
  });

  test("whose transport throws is closed alone", async () => {
    const rig = createRig();
    const ann = await rig.join("ann");
    const client = rig.raw({ send: (data) => typeof data === "string" || JSON.parse("{") });
    client.handleRaw(message({ t: "hello", userId: "bob" }));
    client.handleRaw(message({ t: "join", gameId: "shop", frames: true }));
    await rig.clock.advance(200);
    expect([client.closedFor, ann.status, rig.takeErrors().length]).toEqual(["internal-error", "connected", 1]);
  });

  test("keeps its player for the router's own grace period", async () => {
    const rig = createRig({ ticking: false, router: { graceMs: 500 } });
    const client = rig.raw();
    await client.join("ann");
    client.close();
    await rig.clock.advance(500);
    expect(rig.host.worlds()).toEqual([]);
  });
});

describe("a client that stops reading", () => {
  test.each([true, false])("is skipped, and gets one baseline when it drains (ticking: %p)", async (ticking) => {
    const rig = createRig({ ticking });
    const [slow, ann] = [await rig.join("slow"), await rig.join("ann")];
    slow.wire.backlog = 2 * MIB;
    slow.wire.received.length = 0;
    const own = slow.run("note", { n: 0 }).then(() => notes.read(slow.ctx));
    for (const n of [1, 2, 3]) await rig.wait(ann.run("note", { n }));
    expect([slow.wire.received.filter(({ t }) => t !== "pong"), notes.read(ann.ctx)]).toEqual([[], [0, 1, 2, 3]]);
    slow.wire.backlog = 0;
    expect(await rig.wait(own)).toEqual([0, 1, 2, 3]);
    expect(slow.wire.frames()).toHaveLength(1);
  });

  test("is closed rather than answered once 64 MiB wait", () => {
    const client = createRig().raw({ bufferedAmount: () => 64 * MIB + 1 });
    client.handleRaw(ping());
    expect([client.received, client.closedFor]).toEqual([[], "not-reading"]);
  });
});

test("a baseline over 256 KiB is split, and arrives whatever the payload limit", async () => {
  const rig = createRig({ ticking: false, router: { maxPayloadBytes: 1024 } });
  await rig.join("ann");
  const text = "x".repeat(600_000);
  notes.write(rig.ctx(), [text]);
  const bob = await rig.join("bob");
  expect(notes.read(bob.ctx)).toEqual([text]);
  expect(bob.wire.frames().map(({ length }) => length <= 256 * 1024 + 1)).toEqual([true, true, true]);
});

describe("identity", () => {
  const helloTo = (router, transport, claim = { userId: "ann", token: "t" }) =>
    createRig({ router })
      .raw(transport)
      .ask({ t: "hello", ...claim });

  test.each([
    [true, true, true],
    [true, false, false],
    [true, undefined, true],
    [false, undefined, false],
    ["false", undefined, false],
  ])("with allowAnonymous %p and isLocal %p, admitted is %p", async (allowAnonymous, isLocal, ok) => {
    expect(await helloTo({ allowAnonymous }, { isLocal })).toMatchObject({ ok });
  });

  test.each([
    ["at once", ({ userId, token }) => `${userId}/${token}`, { result: { userId: "ann/t" } }],
    ["later", async () => ({ userId: "bob", token: "new" }), { result: { userId: "bob", token: "new" } }],
    ["with null", () => null, { reason: "unauthorized" }],
  ])("authenticate has the last word when it answers %s", async (_, authenticate, reply) => {
    expect(await helloTo({ authenticate })).toMatchObject(reply);
  });

  test.each([
    ["throws", () => JSON.parse("{"), "JSON"],
    ["rejects", () => Promise.reject(new Error("db password")), "db password"],
    ["gives true", () => true, "must give null, or a user id"],
    ["gives an empty token", () => ({ userId: "ann", token: "" }), "A token"],
  ])("an authenticate that %s admits nobody, and only the log has the cause", async (_, authenticate, cause) => {
    const rig = createRig({ router: { authenticate } });
    const refusal = await rig.wait(rig.connect("ann"));
    expect([refusal.reason, refusal.detail.includes(cause)]).toEqual(["authentication-failed", false]);
    expect(rig.takeErrors()).toEqual([expect.stringContaining(cause)]);
  });
});

test.each([
  [{ authenticate: () => null, allowAnonymous: true }, "not both"],
  [{ maxPayloadBytes: 0 }, "maxPayloadBytes must be"],
  [{ limits: { join: { count: 1, perMs: 0 } } }, "limits.join.perMs must be"],
  [{ limits: { joins: {} } }, 'The nearest is "join"'],
])("the options %j are refused by name", (options, text) => {
  expect(() => createHostRouter({ host: {}, ...options })).toThrow(text);
});

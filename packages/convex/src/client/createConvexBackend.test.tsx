import { expect, jest, onTestFinished, test } from "bun:test";
import { JoinGate, useChunks, usePlayerRow, useRoom, useServerSession } from "@jgengine/react";
import { getFunctionName } from "convex/server";
import { act, StrictMode } from "react";
import { mount } from "../../../react/src/mount.fixture.js";
import { api, deploy } from "../testing/market.fixture.js";
import { watchConvexQuery } from "./convexGameClient.js";
import { createConvexGameTransport } from "./createConvexGameTransport.js";

const serverId = "market";

/** Ann's backend, joined, with `intercept(name, send)` between it and the deployment. */
async function open(intercept = (_name, send) => send(), more = {}) {
  const world = deploy();
  const client = world.client("ann");
  const mutation = (reference, args) =>
    intercept(getFunctionName(reference).split(":")[1], () => client.mutation(reference, args));
  const backend = world.connect("ann", { ...client, mutation, ...more });
  await backend.transport.joinServer({ gameId: "market" });
  const states = [];
  backend.transport.watchMembership(serverId, (state) => states.push(state.refusal?.reason ?? state.status));
  const run = (command) => backend.transport.runCommand({ serverId, command });
  return { ...world, backend, states, run, gold: async () => (await world.as("ann").row())?.economy.gold };
}

test.each(["before", "after"])(
  "a command whose call fails %s it is applied is retried, and applies once",
  async (when) => {
    let faults = 0;
    const { run, gold } = await open(async (name, send) => {
      if (name !== "runCommand" || faults++ > 0) return send();
      if (when === "after") await send();
      throw new Error("Lost");
    });
    expect([await run("earn"), await gold(), faults]).toEqual([{ ok: true }, 101, 2]);
  },
);

test("a command whose calls keep failing says that its outcome is unknown", async () => {
  const { run } = await open((name, send) => (name === "runCommand" ? Promise.reject(new Error("Down")) : send()));
  expect(await run("earn")).toEqual({ ok: false, reason: "outcome-unknown", detail: "Down" });
});

test("a retry gets the first outcome, after a new join too, until it is too old", async () => {
  const { as } = deploy();
  const [ann, bob] = [as("ann"), as("bob")];
  await ann.join();
  const pay = (opId) => ann.run("pay", { to: "bob", amount: 1 }, { opId });
  expect((await pay("c:1")).reason).toBe("unknown-player");
  await bob.join();
  await pay("c:2");
  await ann.leave();
  await ann.join();
  expect([(await pay("c:1")).reason, await pay("c:2")]).toEqual(["unknown-player", { ok: true }]);
  await pay("c:70");
  expect([(await pay("c:2")).reason, (await ann.row()).economy.gold]).toEqual(["outcome-unknown", 98]);
});

test("at most 64 commands are in flight, and a leave waits its turn", async () => {
  const held = [];
  let isHolding = true;
  const { run, backend, settle, as } = await open((name, send) =>
    name === "runCommand" && isHolding ? send().then((it) => new Promise((go) => held.push(() => go(it)))) : send(),
  );
  const outcomes = Promise.all(Array.from({ length: 66 }, () => run("earn")));
  const left = backend.transport.leaveServer({ serverId });
  await settle();
  expect(held).toHaveLength(64);
  isHolding = false;
  for (const go of held) go();
  await Promise.all([outcomes, left]);
  expect((await as("ann").query(api.getPlayerProfile, { gameId: "market" })).playerState.economy.gold).toBe(166);
});

test("a client says each minute that it is there, until it leaves", async () => {
  jest.useFakeTimers();
  onTestFinished(() => void jest.useRealTimers());
  const calls = [];
  const client = {
    async mutation(reference) {
      calls.push(getFunctionName(reference));
      return [JSON.stringify({ ok: true, serverId })];
    },
    watchQuery: () => ({ onUpdate: () => () => {}, localQueryResult() {} }),
  };
  const transport = createConvexGameTransport(client, { runtime: api }, { gameId: "market" });
  await transport.joinServer({ gameId: "market" });
  jest.advanceTimersByTime(61_000);
  await transport.leaveServer({ serverId });
  jest.advanceTimersByTime(600_000);
  expect(calls).toEqual(["runtime:joinServer", "runtime:keepAlive", "runtime:leaveServer"]);
});

test("a client that was taken out for its silence joins again", async () => {
  const { pass, sweep, settle, states, run } = await open();
  pass(200_000);
  expect((await sweep("flushDirtyServers")).left).toBe(1);
  await settle();
  expect([states, await run("earn")]).toEqual([["reconnecting", "joined"], { ok: true }]);
});

test("a membership is reconnecting while the client's socket is down", async () => {
  const listeners = new Set();
  const subscribeToConnectionState = (listener) => listeners.add(listener) && (() => listeners.delete(listener));
  const { states, backend } = await open(undefined, { subscribeToConnectionState });
  for (const isWebSocketConnected of [true, false, false, true])
    for (const tell of listeners) tell({ isWebSocketConnected });
  backend.close();
  expect([states, listeners.size]).toEqual([["reconnecting", "joined", "left"], 0]);
  expect((await backend.transport.joinServer({ gameId: "market" })).reason).toBe("closed");
});

test("a transport leaves when its page is hidden", async () => {
  const { window, fire } = mount();
  const { states, settle, gold } = await open();
  await fire(window, new window.Event("pagehide"));
  await settle();
  expect([states, await gold()]).toEqual([["left"], undefined]);
});

test("a watched query that fails is reported", async () => {
  const { client, settle } = deploy();
  const heard = [];
  const args = { serverId, chunkKeys: Array(65).fill("a") };
  watchConvexQuery(
    client("ann"),
    api.getChunks,
    args,
    String,
    (view) => heard.push(view),
    (error) => heard.push(error.data),
  );
  await settle();
  expect(heard).toEqual(["getChunks takes at most 64 keys."]);
});

test("useServerSession and its hooks play on Convex, and come back after another tab took the seat", async () => {
  const page = mount();
  const world = deploy();
  const backend = world.connect("ann");
  let session: ReturnType<typeof useServerSession>;
  function Game({ joined }) {
    const [row, room, chunks] = [usePlayerRow(joined), useRoom(joined), useChunks(joined, ["a"])];
    return <p>{JSON.stringify([row?.economy.gold, room?.memberCount, Object.keys(chunks ?? {})])}</p>;
  }
  function App() {
    session = useServerSession({ backend, gameId: "market" });
    return <JoinGate session={session}>{(joined) => <Game joined={joined} />}</JoinGate>;
  }
  const shows = (text) => page.until(() => page.find("p")?.textContent === text);
  await page.render(
    <StrictMode>
      <App />
    </StrictMode>,
  );
  await shows("[100,1,[]]");
  await act(() => session.run("paint", { at: "a", paint: 1 }));
  expect(page.find("p").textContent).toBe('[99,1,["a"]]');

  await act(() => world.connect("ann").transport.joinServer({ gameId: "market" }));
  expect(session).toMatchObject({ status: "failed", refusal: { reason: "displaced" } });
  await act(async () => session.retry());
  await shows('[99,1,["a"]]');
  await page.render(null);
  await act(world.settle);
  expect((await world.dump()).jgServerMembers).toEqual([]);
});

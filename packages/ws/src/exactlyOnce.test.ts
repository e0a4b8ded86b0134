import { expect, test } from "bun:test";
import { seededRng } from "@jgengine/core";
import { createRig } from "./testing/createRig.fixture.js";
import { hooks, notes } from "./testing/shop.fixture.js";

const SEEDS = Array.from({ length: Number(process.env.SEEDS ?? 20) }, (_, seed) => seed);
const USERS = ["ann", "bob", "cat"];

test.each(SEEDS)("through random faults, each command applies once and in order (seed %d)", async (seed) => {
  const random = seededRng(seed);
  const pick = (choices) => choices[Math.floor(random() * choices.length)];
  let failureRate = 0;

  /** A write takes a while, and one whose host has crashed meanwhile never lands. */
  function adaptStore({ load, save, commit }) {
    const { host } = rig;
    const slowly = (write) => (data) =>
      new Promise((resolve) => rig.clock.after(random() * 60, () => rig.host === host && resolve(write(data))));
    return { load, save: slowly(save), commit: slowly(commit) };
  }
  // With a short bound, outages outlast it, and commands fail.
  const isImpatient = seed % 4 >= 2;
  const policy = { graceMs: 1500, storeTimeoutMs: isImpatient ? 700 : 60_000 };
  const rig = createRig({ ticking: seed % 2 === 0, adaptStore, policy });
  rig.store().fault = () => (random() < failureRate ? pick(["lost", "landed"]) : undefined);
  const worlds = [];
  for (const userId of USERS) worlds.push(await rig.join(userId, { rpcTimeoutMs: 600_000 }));

  const faults = [
    ({ wire }) => wire.connections.at(-1).close(),
    ({ wire }) => wire.cutAt(({ t }) => t === "reply"),
    ({ wire }) => wire.halfOpen(),
    ({ wire }) => Object.assign(wire, { offline: !wire.offline }),
    ({ wire }) => Object.assign(wire, { backlog: pick([0, 0, 2 ** 21]) }),
    () => rig.crash(),
    () => {
      failureRate = pick([0, 0, 0.5, 1]);
    },
  ];
  const runs = [];
  for (let n = 0; n < 150; n++) {
    const world = worlds[n % 3];
    runs.push(world.run("note", { n }).then(({ ok, reason }) => (ok ? notes.read(world.ctx).includes(n) : reason)));
    if (random() < 0.25) pick(faults)(pick(worlds));
    await rig.clock.advance(random() * 200);
  }

  failureRate = 0;
  for (const { wire } of worlds) Object.assign(wire, { offline: false, backlog: 0, loses: () => false });
  const outcomes = await rig.wait(Promise.all(runs));
  const allowed = isImpatient ? [true, "store-unavailable", "outcome-unknown"] : [true];
  expect(outcomes.filter((outcome) => !allowed.includes(outcome))).toEqual([]);
  await rig.clock.until(() => worlds.every(({ status }) => status === "connected"));
  await rig.wait(Promise.all(worlds.map((world) => world.close())));
  await rig.clock.until(() => rig.host.worlds().length === 0);

  const saved = await rig.saved();
  for (const [index, userId] of USERS.entries()) {
    expect(notes.read(saved).filter((n) => n % 3 === index)).toEqual(
      Array.from({ length: 50 }, (_, i) => 3 * i + index).filter(
        (n) => outcomes[n] === true || (outcomes[n] === "outcome-unknown" && notes.read(saved).includes(n)),
      ),
    );
    expect(hooks.read(saved, userId).leaves).toBe(hooks.read(saved, userId).joins);
  }
  expect(rig.takeErrors().filter((error) => !error.startsWith("saving"))).toEqual([]);
});

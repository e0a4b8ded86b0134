import { describe, expect, test } from "bun:test";
import { clampPose, DEFAULT_POSE_RULES } from "./clampPose.js";
import { createPresenceInterpolator } from "./createPresenceInterpolator.js";
import { findPoseFault } from "./playerPose.js";
import { createPoseSyncGate, DEFAULT_POSE_SYNC_TUNING } from "./poseSyncGate.js";
import { createLocalPresenceTransport } from "./presenceContract.js";

const at = (x, more) => ({ x, y: 0, z: 0, rotationY: 0, ...more });

describe("the pose gate", () => {
  test("passes ten moves a second, and a pose at rest every five", () => {
    const passed = (poseAt) => {
      const gate = createPoseSyncGate();
      return Array.from({ length: 1000 }, (_, frame) => frame * 10).filter((ms) => gate.evaluate(poseAt(ms), ms));
    };
    expect(passed((ms) => at(ms))).toHaveLength(100);
    expect(passed((ms) => at(0, { rotationY: (ms % 20) * 0.2 * Math.PI }))).toEqual([0, 5000]);
  });

  test("by default waits for the heartbeat, unless the pose has moved or turned by more than its epsilon", () => {
    const { minIntervalMs, heartbeatMs, positionEpsilon, rotationEpsilon } = DEFAULT_POSE_SYNC_TUNING;
    const gate = createPoseSyncGate();
    gate.evaluate(at(0), 0);
    const waits = (times) =>
      [at(times * positionEpsilon), at(0, { rotationY: times * rotationEpsilon })].map((pose) => gate.waitMs(pose, 0));
    expect([waits(1), waits(1.01)]).toEqual([Array(2).fill(heartbeatMs), Array(2).fill(minIntervalMs)]);
  });

  test("sees a change of appearance, even in an object that is reused", () => {
    const gate = createPoseSyncGate({ minIntervalMs: 0 });
    const pose = at(0, { appearance: { hat: "red" } });
    expect([gate.evaluate(pose, 0), gate.evaluate(pose, 1), gate.evaluate(at(0), 2)]).toEqual([true, false, false]);
    pose.appearance.hat = "blue";
    expect(gate.evaluate(pose, 3)).toBe(true);
  });
});

describe("the speed clamp", () => {
  const walk = (poses) =>
    poses.reduce((from, [ms, to]) => clampPose(from, { x: 0, y: 0, z: 0, ...to }, ms, DEFAULT_POSE_RULES), undefined)
      .position;

  test("gives no more distance for more poses, nor for a long wait", () => {
    const flood = Array.from({ length: 1001 }, (_, ms) => [ms, { x: 1000 }]);
    expect(walk([[0, {}], ...flood]).x).toBeCloseTo(24);
    expect(
      walk([
        [0, {}],
        [60_000, { x: 600, z: 800 }],
      ]),
    ).toEqual({ x: expect.closeTo(7.2), y: 0, z: expect.closeTo(9.6) });
    expect(
      walk([
        [0, {}],
        [0, { y: -500 }],
      ]).y,
    ).toBeCloseTo(-60);
  });

  test("lets an honest runner's poses through when they arrive in bunches", () => {
    const bunched = Array.from({ length: 100 }, (_, step) => [Math.ceil(step / 5) * 500, { x: step * 1.1 }]);
    for (let count = 1; count <= 100; count++) expect(walk(bunched.slice(0, count)).x).toBe((count - 1) * 1.1);
  });
});

test.each([
  null,
  at(NaN),
  at("1"),
  at(1e8),
  at(0, { rotationPitch: null }),
  at(0, { appearance: { hat: {} } }),
  at(0, { appearance: { hat: "x".repeat(65) } }),
  at(0, { appearance: { ["x".repeat(65)]: 1 } }),
  at(0, { appearance: { ...Array(17).fill(1) } }),
])("%j is no pose", (pose) => expect(findPoseFault(pose)).toBeString());

describe("the interpolator", () => {
  const row = (ms, x, rotationY = 0) => ({
    userId: "ann",
    position: { x, y: 0, z: 0 },
    rotationY,
    rotationPitch: 0,
    lastSeenAt: 1e12 + ms,
  });

  test("draws between two poses, turning the short way, and forgets who has gone", () => {
    const players = createPresenceInterpolator();
    players.push([row(0, 0, 3)], 20);
    players.push([row(100, 1, -3)], 120);
    const [drawn] = players.sample(220);
    expect([drawn.position.x, drawn.rotationY]).toEqual([expect.closeTo(0.5), expect.closeTo(Math.PI)]);
    expect(players.sample(9000)[0].position.x).toBe(1);
    players.push([], 9000);
    expect(players.sample(9000)).toEqual([]);
  });

  test("starts a move after a rest from where the player stood, with no added delay", () => {
    const players = createPresenceInterpolator();
    players.push([row(0, 0)], 2000);
    players.push([row(4000, 1)], 4000);
    expect([4000, 4100, 4150].map((ms) => players.sample(ms)[0].position.x)).toEqual([0, 0.5, 1]);
  });
});

test("local presence has nobody else, and gives back the pose that a player left", async () => {
  const { transport, actions } = createLocalPresenceTransport();
  const session = { gameId: "hike" };
  expect(await actions.syncPose(session, at(1))).toBeNull();
  expect((await actions.join(session, at(2))).x).toBe(2);
  await actions.syncPose(session, at(3));
  await actions.leave(session);
  expect((await actions.join(session, at(2))).x).toBe(3);
  expect(transport.useActions()).toBe(actions);
  expect(transport.useFeeds(session)).toEqual({ rows: [], location: null });
});

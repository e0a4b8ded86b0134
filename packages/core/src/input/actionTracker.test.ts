import { expect, test } from "bun:test";
import { createActionContextStack } from "./actionContexts.js";
import { createActionTracker, frameAxesOf } from "./actionTracker.js";

function track(bindings) {
  const presses = [];
  const tracker = createActionTracker(bindings, (_, pressed) => presses.push(...pressed));
  return { tracker, presses, held: () => tracker.state().held };
}

test("an action is held until the last of its codes is up, and is pressed once", () => {
  const { tracker, presses, held } = track({ fire: ["KeyF", "PadSouth"] });
  tracker.press("KeyF");
  tracker.move({ PadSouth: 1 });
  tracker.release("KeyF");
  expect(held()).toEqual(["fire"]);
  tracker.move({ PadSouth: 0 });
  expect([held(), presses]).toEqual([[], ["fire"]]);
});

test("a toggle flips at each press, however long a polled button stays down, and from the screen too", () => {
  const { tracker, held } = track({ crouch: { toggle: ["PadEast"] } });
  const after = (value) => tracker.move({ PadEast: value }) ?? held().length;
  expect([1, 1, 0, 1, 1, 0].map(after)).toEqual([1, 1, 1, 0, 0, 0]);
  for (const value of [1, 0]) tracker.hold({ crouch: value });
  expect(held()).toEqual(["crouch"]);
});

test("a held action repeats at its interval, once after a long frame, and starts anew with each press", () => {
  const { tracker, presses, held } = track({ fire: { hold: ["KeyF"], repeatMs: 250 } });
  tracker.press("KeyF");
  for (let i = 0; i < 9; i++) tracker.advance(0.125);
  expect([presses.length, held()]).toEqual([5, ["fire"]]);
  tracker.advance(60);
  expect(presses.length).toBe(6);
  tracker.release("KeyF");
  tracker.press("KeyF");
  tracker.advance(0.2);
  expect(presses.length).toBe(7);
});

test("a trigger that trembles about halfway presses once, and gives its depth", () => {
  const { tracker, presses } = track({ gas: ["PadRightTrigger"] });
  tracker.move({ PadRightTrigger: 0.2 });
  expect(tracker.state()).toEqual({ held: [], partial: { gas: 0.2 } });
  for (const value of [0.51, 0.48, 0.52, 0.45]) tracker.move({ PadRightTrigger: value });
  expect([presses, tracker.state()]).toEqual([["gas"], { held: ["gas"], partial: { gas: 0.45 } }]);
  expect(() => tracker.move({ PadRightTrigger: Number.NaN })).toThrow("PadRightTrigger");
});

test("nothing stays held across new bindings, and a button that is still down must be pressed again", () => {
  const { tracker, presses, held } = track({ close: ["PadEast"], lamp: { toggle: ["KeyL"] } });
  tracker.press("KeyL");
  tracker.move({ PadEast: 1, PadSouth: 1 });
  tracker.rebind({ dodge: ["PadEast"], jump: ["PadSouth"], lamp: { toggle: ["KeyL"] } });
  tracker.move({ PadEast: 1, PadSouth: 1 });
  expect(held()).toEqual([]);
  for (const value of [0, 1]) tracker.move({ PadEast: value });
  // The release of this key was never heard.
  tracker.press("KeyL");
  expect(presses).toEqual(["lamp", "close", "dodge", "lamp"]);
});

test("a frame's axes hold what is analog, and the game's own axes whatever moves them", () => {
  const named = { throttle: { positive: "gas", negative: "brake" } };
  expect(frameAxesOf({ held: ["moveForward", "brake"], partial: {} }, named)).toEqual({ throttle: -1 });
  expect(frameAxesOf({ held: ["moveForward", "gas"], partial: { moveBack: 0.25, gas: 0.5 } }, named)).toEqual({
    moveBack: 0.25,
    gas: 0.5,
    moveZ: 0.75,
    throttle: 0.5,
  });
});

const game = { jump: ["Space"], use: { hold: ["KeyE", "KeyF"], repeatMs: 50 }, map: ["KeyM"] };

test("a menu hides what is below it, and a pass-through overlay takes only its own codes", () => {
  const stack = createActionContextStack();
  expect(stack.active(game)).toMatchObject(game);
  stack.push({ id: "build", codes: { turn: ["KeyE"] }, passthrough: true });
  expect(stack.active(game)).toEqual({ ...game, turn: ["KeyE"], use: { hold: ["KeyF"], toggle: [], repeatMs: 50 } });
  stack.push({ id: "map", codes: { close: ["Escape"] }, actions: ["map"] });
  expect(stack.active(game)).toEqual({ close: ["Escape"], map: ["KeyM"] });
  expect([stack.pop("build"), stack.pop("build"), stack.pop(), stack.pop()]).toEqual([true, false, true, false]);
  expect(Object.keys(stack.active(game))).toEqual(["jump", "use", "map"]);
});

test("a stack comes back from JSON, keeps one context of an id, and is unchanged by a bad state", () => {
  const [stack, other] = [createActionContextStack(), createActionContextStack()];
  let changes = 0;
  other.subscribe(() => changes++);
  for (const id of ["a", "b", "a"]) stack.push({ id, codes: { [id]: ["KeyA"] } });
  other.restore(JSON.parse(JSON.stringify(stack.snapshot())));
  expect(() => other.restore({ contexts: [{ id: "c" }, { id: "d", codes: { x: 1 } }] })).toThrow('"d": codes.x');
  expect(other.snapshot().contexts.map(({ id }) => id)).toEqual(["b", "a"]);
  expect([other.active(game), changes]).toEqual([{ a: ["KeyA"] }, 1]);
});

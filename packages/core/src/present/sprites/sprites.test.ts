import { expect, test } from "bun:test";
import {
  addSpriteClips,
  advanceSpriteClip,
  gridSpriteAtlas,
  parseSpriteAtlas,
  parseTilemap,
  spriteFrameIndex,
} from "../../entries/sprites.js";

const cell = (i, more) => ({ frame: { x: 8 * i, y: 0, w: 8, h: 8 }, ...more });
const tagged = (tag) => ({
  frames: [50, 100, 200].map((duration, i) => cell(i, { filename: `hero ${i}.aseprite`, duration })),
  meta: { frameTags: [{ name: "go", from: 0, to: 2, ...tag }] },
});

test("the hash form, the array form and Phaser's give one atlas, with a byte order mark or without", () => {
  const packed = {
    frame: { x: 2, y: 4, w: 6, h: 10 },
    rotated: true,
    spriteSourceSize: { x: 1, y: 3, w: 6, h: 10 },
    sourceSize: { w: 8, h: 16 },
  };
  const frame = {
    name: "a.png",
    x: 2,
    y: 4,
    w: 6,
    h: 10,
    rotated: true,
    sourceSize: [8, 16],
    offset: [1, 3],
    durationMs: 100,
  };
  const frames = [{ filename: "a.png", ...packed }];
  const meta = { image: "sheet.png" };
  for (const file of [{ frames: { "a.png": packed }, meta }, { frames, meta }, { textures: [{ ...meta, frames }] }]) {
    for (const source of [file, `\uFEFF${JSON.stringify(file)}`]) {
      expect(parseSpriteAtlas(source)).toEqual({ image: "sheet.png", frames: [frame], clips: {} });
    }
  }
});

test.each([
  [{ direction: "forward" }, [0, 1, 2], true],
  [{ direction: "reverse" }, [2, 1, 0], true],
  [{ direction: "pingpong" }, [0, 1, 2, 1], true],
  [{ direction: "pingpong_reverse", repeat: "0" }, [2, 1, 0, 1], true],
  [{ direction: "pingpong", from: 2 }, [2], true],
  [{ repeat: "2", from: 1 }, [1, 2, 1, 2], false],
  [{ direction: "pingpong", repeat: "3" }, [0, 1, 2, 1, 0, 1, 2], false],
])("the tag %j plays %j", (tag, frames, loop) => {
  const durationsMs = frames.map((frame) => [50, 100, 200][frame]);
  expect(parseSpriteAtlas(tagged(tag)).clips.go).toEqual({ frames, durationsMs, loop });
});

test("clips come from animations or numbered names, and frames named by number keep their order", () => {
  const frames = Object.fromEntries(
    ["run_10.png", "run_9.png", "__proto__-1", "door.png"].map((name, i) => [name, cell(i)]),
  );
  const framesOf = ({ clips }) => Object.entries(clips).map(([name, clip]) => `${name} ${clip.frames}`);
  expect(framesOf(parseSpriteAtlas({ frames }))).toEqual(["run 1,0", "__proto__ 2"]);
  expect(framesOf(parseSpriteAtlas({ frames, animations: { open: ["door", "run_9.png"] } }))).toEqual(["open 3,1"]);
  const padded = `{"frames":{"09":${JSON.stringify(cell(0))},"10":${JSON.stringify(cell(1))}}}`;
  expect(parseSpriteAtlas(padded).frames.map(({ name }) => name)).toEqual(["09", "10"]);
});

test("tags keep their frames when a formatter has sorted the keys", () => {
  const frames = Object.fromEntries([10, 8, 9].map((place) => [`hero ${place}.aseprite`, cell(place)]));
  const atlas = parseSpriteAtlas({ frames, meta: { frameTags: [{ name: "walk", from: 0, to: 1 }] } });
  expect(atlas.clips.walk.frames.map((at) => atlas.frames[at].name)).toEqual(["hero 8.aseprite", "hero 9.aseprite"]);
});

test.each([
  ['{"frames":', "not JSON"],
  ['{"frames": {\r\n"a": {},\r\n"a": {} } }', 'Line 3: "a" is given twice'],
  ["[]", "The atlas must be an object, not a list"],
  [{}, "frames must be an object"],
  [{ frames: [] }, "frames must list at least 1"],
  [{ frames: [null] }, 'frames["0"] must be an object'],
  [{ frames: { a: { frame: { x: 0, y: 0, w: "8", h: 8 } } } }, 'frames["a"].frame.w'],
  [{ frames: { a: cell(0, { duration: 0 }) } }, 'frames["a"].duration'],
  [{ frames: { a: cell(0) }, animations: { go: ["b"] } }, 'The clip "go": There is no frame "b"'],
  [{ textures: [{}, {}] }, "has 2 images"],
  [tagged({ to: 3 }), "meta.frameTags[0].to"],
  [tagged({ direction: "up" }), 'The clip "go": direction'],
  [tagged({ repeat: "often" }), "meta.frameTags[0].repeat"],
])("a broken atlas gives its cause: %#", (source, cause) => {
  expect(() => parseSpriteAtlas(source)).toThrow(cause);
});

test("a clip holds each frame for its duration, at any frame rate, and another clip starts afresh", () => {
  const atlas = addSpriteClips(parseSpriteAtlas(tagged()), { die: { frames: [2, "hero 0"], fps: 5, repeat: 1 } });
  for (const cuts of [1, 3, 7]) {
    let state = advanceSpriteClip(null, atlas, "go", 0);
    const after50Ms = (clip) => {
      for (let i = 0; i < cuts; i++) state = advanceSpriteClip(state, atlas, clip, 0.05 / cuts);
      return state.frame;
    };
    expect(Array.from({ length: 8 }, () => after50Ms("go"))).toEqual([1, 1, 2, 2, 2, 2, 0, 1]);
    state = advanceSpriteClip(state, atlas, "die", 1);
    expect(state).toEqual({ clip: "die", seconds: 0, frame: 2, done: false });
    expect(advanceSpriteClip(state, atlas, "die", 9)).toMatchObject({ frame: 0, done: true });
  }
  expect(() => advanceSpriteClip(null, atlas, "constructor", 0)).toThrow('one of "go", "die"');
});

test("a grid heeds its margin and spacing", () => {
  const { frames } = gridSpriteAtlas([20, 12], { frameSize: [8, 4], margin: 1, spacing: 2 });
  expect(frames.map(({ x, y }) => `${x},${y}`)).toEqual(["1,1", "11,1", "1,7", "11,7"]);
  expect(() => gridSpriteAtlas([4, 4], { frameSize: [8, 8] })).toThrow("No frame of 8 by 8 fits");
});

test("a map is text, lines or numbers, and one that is ragged or has an unknown tile is refused by name", () => {
  const tiles = [
    { x: 1, y: 1, frame: 0 },
    { x: 0, y: 0, frame: 3 },
  ];
  for (const map of [
    "\r\n   .🌲\r\n   #.\r\n  ",
    [" 🌲", "# "],
    [
      [-1, 0],
      [3, -1],
    ],
  ]) {
    expect(parseTilemap(map, { "🌲": 0, "#": 3 })).toEqual({ columns: 2, rows: 2, tiles });
  }
  expect(() => parseTilemap("..\n...", {}, "cave")).toThrow("cave is ragged: row 2 has 3 cells, and row 1 has 2.");
  expect(() => parseTilemap([".?"], {}, "cave")).toThrow(`cave's row 1, column 2 is "?"`);
  expect(() => parseTilemap(" \n")).toThrow("at least 1");
});

test("a frame is found by its index, its whole name, and only then its name without the extension", () => {
  const atlas = parseSpriteAtlas({ frames: { "a.png": cell(0), "b.png": cell(1), a: cell(2) } });
  expect([1, "a.png", "a", "b"].map((frame) => spriteFrameIndex(atlas, frame))).toEqual([1, 0, 2, 1]);
  for (const frame of [3, -1, "c"])
    expect(() => spriteFrameIndex(atlas, frame)).toThrow('among the 3, such as "a.png"');
});

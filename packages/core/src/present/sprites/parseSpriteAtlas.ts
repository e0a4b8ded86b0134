import { checkFlag, checkList, checkNumber, checkString, checkWhole } from "../../base/checkOptions.js";
import { describeValue, isPlainObject } from "../../codec/plainValue.js";
import { readJsonLines } from "../../codec/readJsonLines.js";
import { checkClipFrames } from "./checkClipFrames.js";
import { DEFAULT_FRAME_MS, type SpriteAtlas, type SpriteFrame, withoutExtension } from "./spriteAtlas.js";
import { addSpriteClips, type SpriteClipConfig } from "./spriteClip.js";

type Json = Readonly<Record<string, unknown>>;
type NamedClip = [name: string, config: SpriteClipConfig];

/**
 * Reads the JSON of TexturePacker or Aseprite, in the hash or the array form, as text or already parsed. Clips come from
 * its tags or `animations`, or else from frames that are numbered, as in `walk_01.png`. A fault throws with its place.
 * @capability Read a TexturePacker or Aseprite atlas
 */
export function parseSpriteAtlas(source: string | object): SpriteAtlas {
  const file = objectAt("The atlas", typeof source === "string" ? parseJson(source) : source);
  const pages = file.textures === undefined ? [file] : checkList("textures", file.textures as unknown[], 1);
  if (pages.length > 1) throw new RangeError(`The atlas has ${pages.length} images. Pack it into one.`);
  const page = objectAt("textures[0]", pages[0]);
  const meta = objectAt("meta", file.meta ?? {});
  const frames = namedFrames(page.frames).map(([name, frame]) => readFrame(name, frame));
  const listed = [...taggedClips(meta.frameTags, frames.length), ...listedClips(file.animations)];
  const clips = Object.fromEntries(listed.length > 0 ? listed : numberedClips(frames));
  const image = page.image ?? meta.image;
  const named = image !== undefined && { image: checkString("meta.image", image) };
  return addSpriteClips({ ...named, frames, clips: {} }, clips);
}

function parseJson(text: string): unknown {
  const read = readJsonLines(text);
  if (read.ok) return read.value;
  throw new SyntaxError(`The atlas is not JSON. Line ${read.line}: ${read.message}`);
}

function objectAt(name: string, value: unknown): Json {
  if (isPlainObject(value)) return value as Json;
  throw new TypeError(`${name} must be an object, not ${Array.isArray(value) ? "a list" : describeValue(value)}.`);
}

function namedFrames(frames: unknown): readonly [string, unknown][] {
  const named: [string, unknown][] = Array.isArray(frames)
    ? frames.map((frame, i) => [checkString(`frames[${i}].filename`, frame?.filename ?? `${i}`), frame])
    : Object.entries(objectAt("frames", frames));
  // Tags count frames in order, which an object may have lost: it lists "10" before "09", and formatters sort its keys.
  const stems = new Set(named.map(([name]) => numbered(name)?.stem));
  if (!Array.isArray(frames) && stems.size === 1 && !stems.has(undefined)) {
    named.sort(([a], [b]) => (numbered(a)?.place ?? 0) - (numbered(b)?.place ?? 0));
  }
  return checkList("frames", named, 1);
}

function readFrame(name: string, value: unknown): SpriteFrame {
  const path = `frames[${JSON.stringify(name)}]`;
  const entry = objectAt(path, value);
  const read = (field: string, keys: string, least: number, otherwise?: Json): number[] => {
    const box = objectAt(`${path}.${field}`, entry[field] ?? otherwise);
    return [...keys].map((key) => checkWhole(`${path}.${field}.${key}`, box[key], least));
  };
  const [x, y, w, h] = read("frame", "xywh", 0);
  const [left, top] = read("spriteSourceSize", "xy", 0, { x: 0, y: 0 });
  const [width, height] = read("sourceSize", "wh", 1, { w, h });
  const rotated = checkFlag(`${path}.rotated`, entry.rotated as boolean);
  const durationMs = checkNumber(`${path}.duration`, entry.duration ?? DEFAULT_FRAME_MS, 1);
  return { name, x, y, w, h, rotated, sourceSize: [width, height], offset: [left, top], durationMs };
}

function taggedClips(tags: unknown, count: number): NamedClip[] {
  let total = 0;
  return checkList("meta.frameTags", (tags ?? []) as unknown[]).map((value, index) => {
    const path = `meta.frameTags[${index}]`;
    const tag = objectAt(path, value);
    const from = checkWhole(`${path}.from`, tag.from, 0, count - 1);
    const to = checkWhole(`${path}.to`, tag.to, from, count - 1);
    total = checkClipFrames(total + to - from + 1);
    const frames = Array.from({ length: to - from + 1 }, (_, i) => from + i);
    // Aseprite writes the count as text, and 0 for ever.
    const repeat =
      checkWhole(`${path}.repeat`, typeof tag.repeat === "string" ? +tag.repeat : (tag.repeat ?? 0), 0) || undefined;
    const direction = tag.direction as SpriteClipConfig["direction"];
    return [checkString(`${path}.name`, tag.name), { frames, direction, repeat }];
  });
}

function listedClips(animations: unknown): NamedClip[] {
  const lists = Object.entries(objectAt("animations", animations ?? {}));
  return lists.map(([name, frames]) => [name, { frames: frames as string[] }]);
}

function numberedClips(frames: readonly SpriteFrame[]): NamedClip[] {
  const runs = new Map<string, { index: number; place: number }[]>();
  for (const [index, { name }] of frames.entries()) {
    const { stem, place = 0 } = numbered(name) ?? {};
    if (!stem) continue;
    const run = runs.get(stem) ?? [];
    run.push({ index, place });
    runs.set(stem, run);
  }
  return [...runs].map(([name, run]) => [name, { frames: run.sort((a, b) => a.place - b.place).map((f) => f.index) }]);
}

function numbered(name: string): { stem: string; place: number } | null {
  const match = /^(.*\D|)(\d+)$/.exec(withoutExtension(name));
  return match && { stem: match[1].replace(/[-_ /.]$/, ""), place: Number(match[2]) };
}

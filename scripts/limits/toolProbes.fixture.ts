import { createDevtools } from "@jgengine/core/devtools/devtools";
import { createEditorSession, parseEditorDocument } from "@jgengine/core/scene";
import { createProfiler } from "../../packages/core/dist/devtools/timing/profiler.js";
import { named, nested, text, times, verdict } from "./probing.fixture.js";

const setMeta = (a) => ({ type: "setMeta", patch: { a } });
const wrapped = (levels, inner, wrap) => times(levels).reduce(wrap, inner);

/** Whether a scan finds as many values as a table has. */
const scanning = (tableOf, countOf = (count) => count) =>
  function scan(count) {
    const { discover, controls } = createDevtools();
    discover.scanTable("T", tableOf(count));
    return controls.list().length === countOf(count) || "skipped";
  };

export const TOOL_PROBES = {
  "A scene's text": (length) => verdict(parseEditorDocument('{"version":1}'.padEnd(length))),
  // No field takes so deep a value, so the text gets as far as the check of its fields.
  "Nesting of a scene or an import spec": (levels) =>
    parseEditorDocument(JSON.stringify({ version: 1, objects: nested(levels - 1) })).reason !== "too-large" ||
    "too-large",
  "Nesting of an item's `meta`": (levels) =>
    verdict(parseEditorDocument({ version: 1, meta: { a: nested(levels - 1) } })),
  "Nesting of batches of edits": (levels) =>
    verdict(createEditorSession().run(wrapped(levels, setMeta(1), (inner) => ({ type: "batch", commands: [inner] })))),
  "Boxes of a scene's asset"(count) {
    const boxes = times(count).map(() => ({ min: [0, 0, 0], max: [1, 1, 1] }));
    return parseEditorDocument({ version: 1, assets: [{ id: "a", url: "/a.glb", boxes }] }).ok || "refused";
  },
  "Steps of undo"(count) {
    const session = createEditorSession();
    times(count, (at) => session.run(setMeta(at)));
    times(count, () => session.undo());
    return session.document().meta?.a === undefined || "oldest goes";
  },
  Tunables(count) {
    const { controls } = createDevtools();
    for (const name of times(count)) controls.register(name, 1);
    return controls.list().length === count || "not listed";
  },
  // An object that holds values is met too. These fifteen have 32 each, and the rest stand alone.
  "Values that the scan of a table meets": scanning(
    (count) => ({ ...times(15, () => named(32, 1)), ...named(count - 15 * 33, 1) }),
    (count) => count - 15,
  ),
  "Entries of a scanned table": scanning((count) => named(count, 1)),
  "Nesting of a scanned table": scanning(
    (levels) => wrapped(levels, 1, (inner) => ({ inner })),
    () => 1,
  ),
  // Each dab covers 1,000 by 1,000 cells. The last is widened by what is missing.
  "Cells that a scene's dabs cover"(cells) {
    const stroke = (radius, dabs) => ({ brush: "raise", radius, strength: 1, points: times(dabs, () => [0, 0]) });
    const strokes = [stroke(500, 49), stroke(Math.sqrt(cells - 49e6) / 2, 1)];
    return verdict(parseEditorDocument({ version: 1, terrain: { strokes } }));
  },
  "Lines of the devtools log"(count) {
    const { logs } = createDevtools();
    for (const line of times(count)) logs.push("info", line);
    return logs.list()[0].message === "n0" || "oldest go";
  },
  "A line of the devtools log"(length) {
    const { logs } = createDevtools();
    logs.push("info", text(length));
    return logs.list()[0].message === text(length) || "cut";
  },
  "Phases of a profiled frame"(count) {
    const profiler = createProfiler(() => 0);
    for (const name of times(count)) profiler.add(name, 1);
    return !profiler.take().has("other phases") || "`other phases`";
  },
};

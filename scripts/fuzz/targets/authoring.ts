import assert from "node:assert";
import { readFileSync } from "node:fs";
import { createDevtools } from "@jgengine/core/devtools/devtools";
import { rewriteTunables } from "@jgengine/core/devtools/rewriteTunables";
import {
  createEditorSession,
  type EditorCommand,
  type EditorDocument,
  parseEditorDocument,
  writeEditorDocument,
} from "@jgengine/core/scene";
import { mutateJsonText, mutateText, mutateValue } from "../mutate.js";
import { type Target, verdictOf } from "../target.js";

const SCENE = readFileSync("packages/core/src/game/scene/formats/scene-1.json", "utf8");

function documentOf(source: unknown): EditorDocument {
  const parsed = parseEditorDocument(source);
  assert(parsed.ok, "What was taken or written once is now refused.");
  return parsed.document;
}

/** A scene's text is refused with a place, or is JSON that loads and writes stably. */
export const scenes: Target = () => (dice, show) => {
  const text = show(mutateJsonText(dice, SCENE)).replace(/^\ufeff+/, "");
  const parsed = parseEditorDocument(text);
  if (parsed.ok) {
    const written = writeEditorDocument(parsed.document);
    for (const again of [written, JSON.parse(text)]) assert.equal(writeEditorDocument(documentOf(again)), written);
  } else {
    assert.match(parsed.detail, /^Line \d+, column \d+: \S/);
    // JSON.parse would round a number that is too long.
    if (parsed.reason === "bad-syntax" && !parsed.detail.includes("too many digits"))
      assert.throws(() => JSON.parse(text));
  }
  return verdictOf(parsed);
};

/** An edit from a script. The scene that it leaves can be saved and loaded, and undoing it gives the old one. */
export const sceneCommands: Target = () => {
  const document = documentOf(SCENE);
  const before = writeEditorDocument(document);
  const { objects, paths, terrain, assets } = JSON.parse(SCENE);
  const [ids, id, point] = [[objects[0].id, paths[0].id], paths[0].id, [1, 2, 3]];
  const commands = [
    { type: "add", section: "objects", item: { ...objects[0], id: "new" } },
    { type: "duplicate", ids, offset: point },
    { type: "transform", ids, translate: point, rotateY: 1, scale: 2, pivot: point },
    { type: "patch", ids, patch: { meta: { a: 1 } } },
    { type: "reparent", ids: [id], parent: ids[0] },
    { type: "insertPoint", id, index: 1, point },
    { type: "sculpt", stroke: terrain.strokes[0], extend: true },
    { type: "setTerrain", patch: terrain },
    { type: "setPanel", id: "map", placement: { x: 0, y: 1 } },
    { type: "setAsset", asset: assets[0] },
    { type: "batch", commands: [{ type: "remove", ids }] },
  ];
  return (dice, show) => {
    const session = createEditorSession(document);
    const outcome = session.run(show(mutateValue(dice, dice.pick(commands))) as EditorCommand);
    if (outcome.ok) documentOf(writeEditorDocument(session.document()));
    session.undo();
    assert.equal(writeEditorDocument(session.document()), before, "Undoing did not bring the scene back.");
    return verdictOf(outcome);
  };
};

const TUNED = { speed: 5, tint: "#f80", size: [1, 2, 3], range: { min: 1, max: 2 } };

/** Tuned values, as they are kept in a browser. Applying them never throws. */
export const overrides: Target = () => (dice, show) => {
  const devtools = createDevtools();
  for (const [name, value] of Object.entries(TUNED)) devtools.controls.register(name, value);
  const text = mutateJsonText(dice, JSON.stringify({ version: 1, values: { ...TUNED, speed: 6 }, initial: TUNED }));
  return devtools.overrides.apply(show(text)).skipped.length > 0 ? "refused" : "decoded";
};

const SOURCE = `// Tuning.
import { tunable } from "a";
const slash = /[/"]/g, text = \`a\${{ b: 1 }.b / 2}\`, view = <b c="d">it's</b>;
export const TUNING: Table<number> = { jump: { height: -1.5e0 /* m */ }, waves: [{ name: 'a\\n' }] } as const;
export const speed = tunable<number[]>("speed", [1, 2], { min: 0 });
`;
const DELTAS = [
  { table: "TUNING", key: "jump.height", value: 2 },
  { table: "TUNING", key: "waves.0.name", value: "b" },
  { table: "tunable", key: "speed", value: [3, 4] },
];

/** A game's source, into which tuned values are written. */
export const tunableSources: Target = () => (dice, show) =>
  rewriteTunables({ "a.tsx": show(mutateText(dice, SOURCE)) }, DELTAS).skipped.length > 0 ? "refused" : "decoded";

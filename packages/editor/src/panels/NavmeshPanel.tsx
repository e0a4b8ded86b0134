import { ITEM_SECTIONS, messageOf } from "@jgengine/core/internal";
import type { SceneBake } from "@jgengine/core/scene";
import { type ReactNode, useCallback, useState } from "react";
import { bakeCommand, findStaleBakes } from "../actions/bakeCommand.js";
import { useEditor, useEditorState, useSessionValue } from "../useEditor.js";
import { Fields } from "./fields/Field.js";
import { type FieldSpec, readKey, withKey } from "./fields/fieldSpec.js";
import { Problem } from "./Problem.js";
import { runOrThrow } from "./runOrThrow.js";
import { Section } from "./Section.js";
import { useSettled } from "./useSettled.js";

type Draft = Pick<SceneBake, "id" | "settings">;

const SECTIONS = [...ITEM_SECTIONS, "assets", "terrain", "bakes"] as const;
const FIELDS: readonly FieldSpec[] = [
  { key: "id", label: "Name", type: "text", isRequired: true },
  { key: "settings.agentRadius", label: "Radius (m)", type: "number", usual: 0.35, step: 0.05 },
  { key: "settings.agentHeight", label: "Height (m)", type: "number", usual: 1.8, step: 0.1 },
  { key: "settings.stepHeight", label: "Step (m)", type: "number", usual: 0.4, step: 0.05 },
  { key: "settings.maxSlope", label: "Slope", type: "number", usual: Math.PI / 4, isAngle: true },
  { key: "settings.cellSize", label: "Cell (m)", type: "number", step: 0.05, hint: "Half the radius if empty" },
  { key: "settings.cellHeight", label: "Cell height (m)", type: "number", usual: 0.05, step: 0.01 },
];

/** Waits until the browser has shown what has been rendered so far. */
function painted(): Promise<void> {
  return new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
}

/** Bakes navmeshes, and lists those of the document. */
export function NavmeshPanel(): ReactNode {
  const store = useEditor();
  const { session, playable } = store;
  const bakes = useSessionValue((now) => now.section("bakes"));
  const shown = useEditorState((state) => state.shownBake);
  const findStale = useCallback(() => findStaleBakes(session.document(), playable?.game), [session, playable]);
  const stale = useSettled(SECTIONS, findStale);
  const [draft, setDraft] = useState<Draft>({ id: bakes[0]?.id ?? "default", settings: bakes[0]?.settings });
  const [isBaking, setBaking] = useState(false);
  const [problem, setProblem] = useState<string>();

  async function bake({ id, settings = {} }: Draft): Promise<void> {
    setBaking(true);
    setProblem(undefined);
    store.set({ notice: { text: `Baking ${id}. The page does not respond until that is done.` } });
    await painted();
    try {
      runOrThrow(session, await bakeCommand(session.document(), { id, settings, game: playable?.game }));
      store.set({ shownBake: id });
    } catch (error) {
      setProblem(messageOf(error));
    }
    store.set({ notice: null });
    setBaking(false);
  }

  return (
    <div className="jge-form">
      <p className="jge-hint">Finds where an agent of this size can walk, on the ground and among solid objects.</p>
      <Fields
        specs={FIELDS}
        records={[draft]}
        onChange={({ key }, update) => {
          const value = update(readKey(draft, key));
          if (value === "") throw new Error("Give a name.");
          if (typeof value === "number" && value < 0) throw new Error("It must not be negative.");
          setDraft(withKey(draft, key, value) as Draft);
        }}
      />
      <div className="jge-buttons">
        <button type="button" className="jge-primary" disabled={isBaking} onClick={() => bake(draft)}>
          {isBaking ? "Baking…" : "Bake"}
        </button>
      </div>
      <Problem reason={problem} />
      {bakes.map(({ id, settings, mesh }) => (
        <Section key={id} title={id}>
          <p className="jge-hint">
            {mesh.polygons.length} polygons.{" "}
            {stale.includes(id) ? <b data-tone="warn">The scene has changed since.</b> : "Up to date."}
          </p>
          <div className="jge-buttons">
            <button
              type="button"
              aria-pressed={shown === id}
              onClick={() => store.set({ shownBake: shown === id ? null : id })}
            >
              Show
            </button>
            <button type="button" disabled={isBaking} onClick={() => bake({ id, settings })}>
              Bake again
            </button>
            <button type="button" onClick={() => store.run({ type: "removeBake", id })}>
              Remove
            </button>
          </div>
        </Section>
      ))}
    </div>
  );
}

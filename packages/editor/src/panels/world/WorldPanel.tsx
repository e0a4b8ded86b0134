import type { SceneMeta } from "@jgengine/core/scene";
import type { ReactNode } from "react";
import { useEditor, useSessionValue } from "../../useEditor.js";
import { Field, Fields } from "../fields/Field.js";
import { type FieldSpec, patchBetween, readKey, type Update, withKey } from "../fields/fieldSpec.js";
import { runOrThrow } from "../runOrThrow.js";
import { Section } from "../Section.js";
import { HudLayoutFields } from "./HudLayoutFields.js";
import { environmentFields, SKIES, skyOf, skyPatch, TERRAIN_FIELDS } from "./worldFields.js";

function patchOf(part: object, { key }: FieldSpec, update: Update): Record<string, unknown> {
  return patchBetween(part, withKey(part, key, update(readKey(part, key))));
}

/** The parts of a document that are not items: its ground, its sky, its HUD and the game's own data. */
export function WorldPanel(): ReactNode {
  const store = useEditor();
  const { session } = store;
  const terrain = useSessionValue((now) => now.section("terrain")) ?? {};
  const environment = useSessionValue((now) => now.section("environment")) ?? {};
  const meta = useSessionValue((now) => now.section("meta"));
  const strokes = terrain.strokes?.length ?? 0;

  function changeEnvironment(spec: FieldSpec, update: Update, gesture?: string): void {
    const cleared = spec.key === "fog" ? { fogNear: null, fogDensity: null } : {};
    runOrThrow(
      session,
      { type: "setEnvironment", patch: { ...patchOf(environment, spec, update), ...cleared } },
      gesture,
    );
  }

  function changeMeta(_: FieldSpec, update: Update): void {
    const next = update(meta) ?? {};
    if (typeof next !== "object" || Array.isArray(next)) throw new Error('It must be an object, such as {"par": 3}.');
    const cleared = { type: "setMeta", patch: null } as const;
    runOrThrow(session, { type: "batch", commands: [cleared, { type: "setMeta", patch: next as SceneMeta }] });
  }

  return (
    <div className="jge-form">
      <Section title="Terrain">
        <Fields
          specs={TERRAIN_FIELDS}
          records={[terrain]}
          onChange={(spec, update, gesture) =>
            runOrThrow(session, { type: "setTerrain", patch: patchOf(terrain, spec, update) }, gesture)
          }
        />
        {strokes > 0 && (
          <div className="jge-buttons">
            <button type="button" onClick={() => store.run({ type: "setTerrain", patch: { strokes: null } })}>
              Clear the sculpting ({strokes})
            </button>
          </div>
        )}
      </Section>
      <Section title="Environment">
        <Field
          spec={{ key: "sky", label: "Sky", type: "choice", options: SKIES, isRequired: true }}
          records={[{ sky: skyOf(environment) }]}
          onChange={(_, update) => {
            const patch = skyPatch(update(undefined) as (typeof SKIES)[number]);
            runOrThrow(session, { type: "setEnvironment", patch });
          }}
        />
        <Fields specs={environmentFields(environment)} records={[environment]} onChange={changeEnvironment} />
      </Section>
      <Section title="HUD layout">
        <HudLayoutFields />
      </Section>
      <Section title="The game's own data">
        <Field spec={{ key: "meta", label: "Data (JSON)", type: "json" }} records={[{ meta }]} onChange={changeMeta} />
      </Section>
    </div>
  );
}

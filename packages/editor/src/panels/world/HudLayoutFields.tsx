import { clamp } from "@jgengine/core";
import type { EditorUiDocument } from "@jgengine/core/scene";
import type { PointerEvent, ReactNode } from "react";
import { useEditor, useEditorState, useSessionValue } from "../../useEditor.js";
import { Field } from "../fields/Field.js";
import { runOrThrow } from "../runOrThrow.js";

type Placement = EditorUiDocument["panels"][string];

/** The places of the HUD's panels, as numbers and as a small screen on which they are dragged. */
export function HudLayoutFields(): ReactNode {
  const store = useEditor();
  const { session } = store;
  const panels = Object.entries(useSessionValue((now) => now.section("ui"))?.panels ?? {});
  const known = useEditorState((state) => state.hudPanels);

  function drag(id: string, { currentTarget: chip, pointerId, clientX, clientY }: PointerEvent<HTMLElement>): void {
    const screen = chip.parentElement?.getBoundingClientRect();
    if (!screen || !chip.hasPointerCapture(pointerId)) return;
    const share = (at: number, room: number, size: number): number =>
      Math.round(50 * clamp((at - size / 2) / (room - size), 0, 1)) / 50;
    const x = share(clientX - screen.left, screen.width, chip.offsetWidth);
    const y = share(clientY - screen.top, screen.height, chip.offsetHeight);
    store.run({ type: "setPanel", id, placement: { x, y } }, { merge: "hud" });
  }

  return (
    <>
      {panels.length > 0 && (
        <div className="jge-screen" aria-hidden="true">
          {panels.map(([id, { x, y }]) => (
            <span
              key={id}
              style={{ left: `${100 * x}%`, top: `${100 * y}%`, translate: `${-100 * x}% ${-100 * y}%` }}
              onPointerDown={({ currentTarget, pointerId }) => currentTarget.setPointerCapture(pointerId)}
              onPointerMove={(event) => drag(id, event)}
              onLostPointerCapture={session.endMerge}
            >
              {id}
            </span>
          ))}
        </div>
      )}
      {panels.map(([id, at]) => (
        <div className="jge-line" key={id}>
          <Field
            spec={{
              key: "at",
              label: id,
              type: "numbers",
              parts: ["X", "Y"],
              keys: ["x", "y"],
              isRequired: true,
              step: 0.05,
            }}
            records={[{ at }]}
            onChange={(_, update) => runOrThrow(session, { type: "setPanel", id, placement: update(at) as Placement })}
          />
          <button
            type="button"
            aria-label={`Put ${id} back at its anchor`}
            onClick={() => store.run({ type: "setPanel", id, placement: null })}
          >
            ×
          </button>
        </div>
      ))}
      <Field
        key={panels.length}
        spec={{
          key: "id",
          label: "Add a panel",
          type: "text",
          usual: "The id of a HudPanel",
          options: [...new Set(known)].filter((id) => !panels.some(([placed]) => placed === id)),
        }}
        records={[{}]}
        onChange={(_, update) => {
          const id = update(undefined);
          if (typeof id !== "string") return;
          if (panels.some(([placed]) => placed === id)) throw new Error(`${id} is placed already.`);
          runOrThrow(session, { type: "setPanel", id, placement: { x: 0.5, y: 0.5 } });
        }}
      />
    </>
  );
}

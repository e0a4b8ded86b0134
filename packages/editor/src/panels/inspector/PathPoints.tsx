import type { Vec3 } from "@jgengine/core";
import type { ScenePath } from "@jgengine/core/scene";
import { type ReactNode, useState } from "react";
import { useEditor } from "../../useEditor.js";
import { Field } from "../fields/Field.js";
import { runOrThrow } from "../runOrThrow.js";
import { Section } from "../Section.js";

const PAGE = 30;

/** The points of a path, each of which can be moved, followed by another or removed. */
export function PathPoints({ path: { id, points } }: { path: ScenePath }): ReactNode {
  const store = useEditor();
  const [shown, setShown] = useState(PAGE);

  /** Halfway to the next point, or as far on again from the last. */
  function pointAfter(index: number): Vec3 {
    const [other, share] = index + 1 < points.length ? [points[index + 1], 0.5] : [points[index - 1], -1];
    const along = (axis: number): number => points[index][axis] + share * (other[axis] - points[index][axis]);
    return [along(0), along(1), along(2)];
  }

  const row = (point: Vec3, index: number): ReactNode => (
    <div className="jge-line" key={index}>
      <Field
        spec={{ key: "point", label: `Point ${index + 1}`, type: "numbers", isRequired: true, step: 0.5 }}
        records={[{ point }]}
        onChange={(_, update) =>
          runOrThrow(store.session, { type: "movePoint", id, index, point: update(point) as Vec3 })
        }
      />
      <button
        type="button"
        aria-label={`Add a point after point ${index + 1}`}
        onClick={() => store.run({ type: "insertPoint", id, index: index + 1, point: pointAfter(index) })}
      >
        +
      </button>
      <button
        type="button"
        aria-label={`Remove point ${index + 1}`}
        disabled={points.length <= 2}
        onClick={() => store.run({ type: "removePoint", id, index })}
      >
        ×
      </button>
    </div>
  );

  return (
    <Section title={`${points.length} points`}>
      {points.slice(0, shown).map(row)}
      {points.length > shown && (
        <button type="button" onClick={() => setShown(shown + PAGE)}>
          Show more
        </button>
      )}
    </Section>
  );
}

import { type EntityReport, inspectEntity } from "@jgengine/core/devtools/inspect";
import { isMirror } from "@jgengine/core/internal";
import { type ReactNode, useState } from "react";
import { type PanelProps, Section, whole } from "./parts.js";

const SHOWN_ENTITIES = 50;
const SHOWN_CHARACTERS = 1000;

export function WorldPanel({ session, world, refresh }: PanelProps): ReactNode {
  const { drawn, navMeshes, game, hasScene } = session;
  const { entity } = world.ctx.scene;
  const [filter, setFilter] = useState("");
  const has = (text = ""): boolean => text.toLowerCase().includes(filter.toLowerCase());
  const ids = filter === "" ? entity.ids() : entity.ids().filter((id) => has(id) || has(entity.get(id)?.name));
  const report = drawn.selectedId === null ? null : inspectEntity(world.ctx, drawn.selectedId);
  const layers = [
    { field: "colliders", label: "Colliders", lack: false },
    { field: "navMesh", label: "Navmesh", lack: navMeshes.length === 0 && "The game has no navmesh." },
    {
      field: "viewCells",
      label: "View cells",
      lack: game.replication.aoiRadius === undefined && "The game has no aoiRadius.",
    },
  ] as const;
  function change(patch: Partial<typeof drawn>): void {
    Object.assign(drawn, patch);
    refresh();
  }
  return (
    <>
      {hasScene && (
        <Section title="Draw">
          <div className="jg-devtools-row">
            {layers.map(({ field, label, lack }) => (
              <label key={field} title={lack || undefined}>
                <input
                  type="checkbox"
                  disabled={lack !== false}
                  checked={drawn[field]}
                  onChange={(event) => change({ [field]: event.target.checked })}
                />
                {label}
              </label>
            ))}
          </div>
        </Section>
      )}
      <Section title="Entities">
        {isMirror(world) && <p>This is only what the host sends to this player.</p>}
        <input
          type="search"
          aria-label="Filter by id or kind"
          placeholder="Filter by id or kind"
          value={filter}
          onChange={(event) => setFilter(event.target.value)}
        />
        <div className="jg-devtools-list">
          {ids.slice(0, SHOWN_ENTITIES).map((id) => (
            <button
              key={id}
              type="button"
              aria-pressed={id === drawn.selectedId}
              onClick={() => change({ selectedId: id === drawn.selectedId ? null : id })}
            >
              {id} <i>{entity.get(id)?.name}</i>
            </button>
          ))}
        </div>
        <p>
          {whole(Math.min(ids.length, SHOWN_ENTITIES))} of {whole(ids.length)} shown.
        </p>
      </Section>
      {drawn.selectedId !== null && (
        <Section title="Inspector">
          {report ? <Inspector report={report} /> : <p>"{drawn.selectedId}" is no longer here.</p>}
        </Section>
      )}
    </>
  );
}

function Inspector({ report: { entity, stats, rows } }: { readonly report: EntityReport }): ReactNode {
  const { id, name: kind, role, position, rotationX, rotationY, rotationZ, ...rest } = entity;
  const groups = {
    own: Object.entries({ id, kind, role, position, rotation: [rotationX, rotationY, rotationZ], ...rest }),
    stats: Object.entries(stats).map(([stat, { current, max }]) => [stat, `${textOf(current)} of ${textOf(max)}`]),
    rows: Object.entries(rows),
  };
  return (
    <table className="jg-devtools-fields">
      {Object.entries(groups).map(([group, fields]) => (
        <tbody key={group}>
          {fields.map(([field, value]) => (
            <tr key={field}>
              <th>{field}</th>
              <td>{textOf(value)}</td>
            </tr>
          ))}
        </tbody>
      ))}
    </table>
  );
}

function textOf(value: unknown): string {
  const round = (_: string, part: unknown): unknown => (typeof part === "number" ? Number(part.toFixed(3)) : part);
  const text = typeof value === "string" ? value : (JSON.stringify(value, round) ?? "");
  return text.length > SHOWN_CHARACTERS ? `${text.slice(0, SHOWN_CHARACTERS)}…` : text;
}

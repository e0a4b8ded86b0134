import type { EditorCommand, SceneEntry } from "@jgengine/core/scene";
import { type ReactNode, useEffect, useReducer } from "react";
import { knownKinds } from "../../knownKinds.js";
import { useEditor, useEditorState, useSessionValue } from "../../useEditor.js";
import { withAsset } from "../../withAsset.js";
import { Fields } from "../fields/Field.js";
import type { FieldSpec, Update } from "../fields/fieldSpec.js";
import { originOf } from "../hierarchy/originOf.js";
import { runOrThrow } from "../runOrThrow.js";
import { AssetFields } from "./AssetFields.js";
import { editItems } from "./editItems.js";
import { groupCommand } from "./groupCommand.js";
import { sharedFields } from "./itemFields.js";
import { PathPoints } from "./PathPoints.js";

/** The fields of what is selected. */
export function Inspector(): ReactNode {
  const ids = useSessionValue((session) => session.selection());
  if (ids.length === 0) return <p className="jge-hint">Select something in the view or the list to change it here.</p>;
  // With another key, what is half typed goes to the items that it was typed for.
  return <Selected key={JSON.stringify(ids)} ids={ids} />;
}

function Selected({ ids }: { ids: readonly string[] }): ReactNode {
  const store = useEditor();
  const { session } = store;
  const assets = useEditorState((state) => state.assets);
  const [, refresh] = useReducer((count: number) => count + 1, 0);
  useEffect(() => session.subscribe((change) => change.ids.length > 0 && refresh()), [session]);
  const entries = ids.map((id) => session.get(id)).filter((entry): entry is SceneEntry => entry !== null);
  if (entries.length === 0) return null;
  const [{ section, item }] = entries;
  const only = entries.length === 1 ? entries[0] : null;

  function withOptions(spec: FieldSpec): FieldSpec {
    if (spec.key === "catalogId") return { ...spec, options: assets.map(({ id }) => id) };
    if (spec.key === "kind") return { ...spec, options: knownKinds(store, section) };
    return spec.key === "label" && only ? { ...spec, usual: item.id } : spec;
  }

  function change({ key }: FieldSpec, update: Update, gesture?: string): void {
    const edit = editItems(session, ids, key, update);
    runOrThrow(session, key === "catalogId" ? withAsset(store, update(undefined), edit) : edit, gesture);
  }

  function runAndSelect(command: EditorCommand): void {
    const outcome = store.run(command);
    if (outcome.ok) session.select(outcome.created);
  }

  return (
    <div className="jge-form">
      <h2>
        {only ? item.id : `${entries.length} items`}
        <small>{only && `${originOf(session, item.id)} ${section.slice(0, -1)}`}</small>
      </h2>
      <Fields
        specs={sharedFields(entries).map(withOptions)}
        records={entries.map((entry) => entry.item)}
        onChange={change}
      />
      <div className="jge-buttons">
        <button type="button" onClick={() => store.viewport?.frame()}>
          Frame
        </button>
        <button type="button" onClick={() => runAndSelect({ type: "duplicate", ids, offset: [1, 0, 1] })}>
          Duplicate
        </button>
        <button type="button" onClick={() => runAndSelect(groupCommand(session, entries))}>
          Group
        </button>
        <button type="button" onClick={() => store.run({ type: "remove", ids })}>
          Delete
        </button>
      </div>
      {only?.section === "paths" && <PathPoints path={only.item} />}
      {only?.section === "objects" && <AssetFields id={only.item.catalogId} />}
    </div>
  );
}

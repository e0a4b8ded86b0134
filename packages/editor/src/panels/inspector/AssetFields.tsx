import type { SceneAsset } from "@jgengine/core/scene";
import type { ReactNode } from "react";
import { useEditor, useSessionValue } from "../../useEditor.js";
import { Fields } from "../fields/Field.js";
import { type FieldSpec, readKey, withKey } from "../fields/fieldSpec.js";
import { runOrThrow } from "../runOrThrow.js";
import { Section } from "../Section.js";

const FIELDS: readonly FieldSpec[] = [
  { key: "solid", label: "Solid", type: "flag", usual: true, hint: "Whether its box stops walkers" },
  { key: "bounds.min", label: "Box from", type: "numbers", isRequired: true, step: 0.1 },
  { key: "bounds.max", label: "Box to", type: "numbers", isRequired: true, step: 0.1 },
  { key: "license", label: "Licence", type: "text" },
  { key: "credit", label: "Credit", type: "text" },
];

/** What the document says of an asset, for all of its objects. */
export function AssetFields({ id }: { id: string }): ReactNode {
  const { session } = useEditor();
  const asset = useSessionValue((now) => now.section("assets")).find((each) => each.id === id);
  if (!asset) return null;
  return (
    <Section title={`Every ${id}`}>
      <Fields
        key={id}
        specs={FIELDS.filter(({ key }) => (asset.bounds && !asset.boxes) || !key.startsWith("bounds"))}
        records={[asset]}
        onChange={({ key }, update) => {
          const changed: object = withKey(asset, key, update(readKey(asset, key)));
          runOrThrow(session, { type: "setAsset", asset: changed as SceneAsset });
        }}
      />
    </Section>
  );
}

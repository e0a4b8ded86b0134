import { type ReactNode, useId } from "react";
import type { EditorState } from "../editorStore.js";
import { knownKinds } from "../knownKinds.js";
import { BRUSH_RADII } from "../tools/terrainTool.js";
import { useEditor, useEditorState } from "../useEditor.js";

/** The settings of the tool in use, over the scene. */
export function ToolOptions(): ReactNode {
  const store = useEditor();
  const { tool, brush, volumeShape, asset } = useEditorState((state) => state);
  const setBrush = (patch: Partial<typeof brush>): void => store.set({ brush: { ...brush, ...patch } });
  return (
    <div className="jge-options">
      {tool === "place" && (asset === null ? "Choose an asset below." : `Placing ${asset}`)}
      {tool === "terrain" && (
        <>
          <Choice
            name="Brush"
            choices={["raise", "lower", "flatten", "smooth"]}
            chosen={brush.brush}
            onChoose={(chosen) => setBrush({ brush: chosen })}
          />
          <Slider
            name="Radius"
            range={BRUSH_RADII}
            step={0.5}
            value={brush.radius}
            onSlide={(radius) => setBrush({ radius })}
          />
          <Slider
            name="Strength"
            range={[0.05, 1]}
            step={0.05}
            value={brush.strength}
            onSlide={(strength) => setBrush({ strength })}
          />
        </>
      )}
      {tool === "volume" && (
        <Choice
          name="Shape"
          choices={["box", "sphere", "cylinder"]}
          chosen={volumeShape}
          onChoose={(chosen) => store.set({ volumeShape: chosen })}
        />
      )}
      {(tool === "path" || tool === "volume" || tool === "marker") && <Kind tool={tool} />}
    </div>
  );
}

function Choice<T extends string>(props: {
  readonly name: string;
  readonly choices: readonly T[];
  readonly chosen: T;
  onChoose(choice: T): void;
}): ReactNode {
  return (
    <fieldset aria-label={props.name}>
      {props.choices.map((choice) => (
        <button
          key={choice}
          type="button"
          aria-pressed={choice === props.chosen}
          onClick={() => props.onChoose(choice)}
        >
          {choice[0].toUpperCase() + choice.slice(1)}
        </button>
      ))}
    </fieldset>
  );
}

function Slider(props: {
  readonly name: string;
  readonly range: readonly [number, number];
  readonly step: number;
  readonly value: number;
  onSlide(value: number): void;
}): ReactNode {
  const { name, range, step, value } = props;
  return (
    <label>
      {name}
      <input
        type="range"
        min={range[0]}
        max={range[1]}
        step={step}
        value={value}
        onChange={({ target }) => props.onSlide(target.valueAsNumber)}
      />
      <output aria-hidden>{value}</output>
    </label>
  );
}

/** Any word will do. The known ones are offered. */
function Kind({ tool }: { readonly tool: keyof EditorState["kinds"] }): ReactNode {
  const store = useEditor();
  const kinds = useEditorState((state) => state.kinds);
  const list = useId();
  return (
    <label>
      Kind
      <input
        list={list}
        value={kinds[tool]}
        spellCheck={false}
        onChange={({ target }) => store.set({ kinds: { ...kinds, [tool]: target.value } })}
      />
      <datalist id={list}>
        {knownKinds(store, `${tool}s`).map((kind) => (
          <option key={kind} value={kind} />
        ))}
      </datalist>
    </label>
  );
}

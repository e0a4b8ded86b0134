import { type ReactNode, useEffect, useMemo, useRef, useState } from "react";
import type { EditorAsset, EditorStore } from "../../editorStore.js";
import { gameKinds } from "../../knownKinds.js";
import { useSceneFile } from "../../saving/useSceneFile.js";
import { useEditor, useEditorState, useSessionValue } from "../../useEditor.js";
import { matcher } from "../hierarchy/listRows.js";
import { Icon } from "../Icon.js";
import { type ListedAsset, listAssets } from "./listAssets.js";
import { Thumbnail } from "./Thumbnail.js";
import { useImport } from "./useImport.js";

const MOST_SHOWN = 200;
/** The assets that each store was made with, before the browser added to them. */
const given = new WeakMap<EditorStore, readonly EditorAsset[]>();

function useAssets(): ListedAsset[] {
  const store = useEditor();
  const inProject = useSceneFile().manifest?.assets;
  const inDocument = useSessionValue((session) => session.section("assets"));
  if (!given.has(store)) given.set(store, store.get().assets);
  const listed = useMemo(
    () => listAssets(store.playable, inDocument, [...(given.get(store) ?? []), ...(inProject ?? [])]),
    [store, inDocument, inProject],
  );
  useEffect(() => {
    const assets = listed.map(({ asset }) => asset);
    // A new list has the viewport build its scene again.
    if (JSON.stringify(assets) !== JSON.stringify(store.get().assets)) store.set({ assets });
  }, [store, listed]);
  return listed;
}

function creditOf({ credit, license }: EditorAsset): string {
  return [credit, license].filter(Boolean).join(", ");
}

/** What can be placed: the project's models, the game's own objects and kinds, and the built-in props. */
export function AssetBrowser(): ReactNode {
  const store = useEditor();
  const listed = useAssets();
  const { take, isBusy, isOffered, problems } = useImport();
  const chosen = useEditorState(({ tool, asset }) => (tool === "place" ? asset : null));
  const [query, setQuery] = useState("");
  const [showsCredits, setShowsCredits] = useState(false);
  const picker = useRef<HTMLInputElement>(null);
  const matches = matcher(query);
  const found = listed.filter(({ asset, source }) => matches(`${asset.id} ${source} ${creditOf(asset)}`));
  const kinds = gameKinds(store).filter((kind) => matches(`${kind} kind`));

  function chooseKind(kind: string): void {
    const state = store.get();
    const tool = state.tool === "path" || state.tool === "volume" ? state.tool : "marker";
    store.set({ tool, kinds: { ...state.kinds, [tool]: kind } });
  }

  return (
    <section className="jge-assets" aria-label="Assets" data-offered={isOffered || undefined}>
      <header>
        <h2>Assets</h2>
        <input
          type="search"
          aria-label="Search the assets"
          placeholder="Search"
          value={query}
          onChange={({ target }) => setQuery(target.value)}
        />
        <small>Drop models or folders anywhere to import them.</small>
        <button type="button" aria-pressed={showsCredits} onClick={() => setShowsCredits(!showsCredits)}>
          Credits
        </button>
        <button type="button" disabled={isBusy} onClick={() => picker.current?.click()}>
          {isBusy ? "Importing…" : "Import…"}
        </button>
        <input
          ref={picker}
          type="file"
          aria-label="Files to import"
          multiple
          hidden
          onChange={({ target }) => {
            take([...(target.files ?? [])].map((file) => ({ name: file.name, file })));
            target.value = "";
          }}
        />
      </header>
      <div className="jge-scroll">
        {problems.length > 0 && (
          <ul className="jge-problem" role="alert" aria-label="Files that cannot be used">
            {problems.map(({ file, message }) => (
              <li key={file + message}>
                <b>{file}</b>: {message}
              </li>
            ))}
          </ul>
        )}
        {showsCredits ? (
          <Credits listed={found} />
        ) : (
          <div className="jge-cards">
            {found.slice(0, MOST_SHOWN).map(({ asset, source, model }) => (
              <button
                type="button"
                key={asset.id}
                aria-label={asset.id}
                aria-pressed={chosen === asset.id}
                title={[asset.id, source, creditOf(asset)].filter(Boolean).join("\n")}
                onClick={() => store.set(chosen === asset.id ? { tool: "move" } : { tool: "place", asset: asset.id })}
              >
                <Thumbnail model={model} />
                <span>{asset.id.split("/").at(-1)}</span>
              </button>
            ))}
            {kinds.map((kind) => (
              <button type="button" key={`kind ${kind}`} title="A kind of the game's" onClick={() => chooseKind(kind)}>
                <Icon name="markers" />
                <span>{kind}</span>
              </button>
            ))}
            {found.length > MOST_SHOWN && <p className="jge-hint">Search for the other {found.length - MOST_SHOWN}.</p>}
            {found.length + kinds.length === 0 && <p className="jge-hint">Nothing matches.</p>}
          </div>
        )}
      </div>
    </section>
  );
}

function Credits({ listed }: { listed: readonly ListedAsset[] }): ReactNode {
  const byCredit = new Map<string, string[]>();
  for (const { asset, source } of listed) {
    const credit = creditOf(asset) || (source === "Built in" ? "Built in" : "No credit or licence is given");
    byCredit.set(credit, [...(byCredit.get(credit) ?? []), asset.id]);
  }
  return (
    <ul aria-label="Credits">
      {[...byCredit].map(([credit, ids]) => (
        <li key={credit}>
          <b>{credit}</b>: {ids.join(", ")}
        </li>
      ))}
    </ul>
  );
}

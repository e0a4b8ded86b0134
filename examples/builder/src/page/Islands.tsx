import type { RuntimePlayerRow } from "@jgengine/core/runtime/snapshot";
import type { TerritoryCell } from "@jgengine/core/world/territory";
import { ChatPanel, FootprintSummary, type JoinedSession, useChunks, usePlayerRow } from "@jgengine/react";
import { type ReactNode, useMemo, useState } from "react";
import { estateOf, purseOf } from "../rules/estate.js";
import { land } from "../rules/sites.js";
import { Coins } from "./hud/Coins.js";
import { Inspector } from "./hud/Inspector.js";
import { Leaderboard } from "./hud/Leaderboard.js";
import { Ledger } from "./hud/Ledger.js";
import { Settler } from "./hud/Settler.js";
import { Toolbar } from "./hud/Toolbar.js";
import { useNews } from "./hud/useNews.js";
import { useNow } from "./hud/useNow.js";
import { type Camera, visibleChunkKeys } from "./map/camera.js";
import type { Popup } from "./map/drawScene.js";
import { MapView } from "./map/MapView.js";
import { previewOf, type Tool } from "./preview.js";
import { settlerOf } from "./settlers.js";
import { explain } from "./words.js";

/** A small screen shows one of these at a time, and only when asked. */
const DRAWERS = ["Board", "Chat"];

/** The game, on any backend. */
export function Islands({ session }: { readonly session: JoinedSession }): ReactNode {
  const player = usePlayerRow(session);
  return player && <Play session={session} player={player} />;
}

function Play({ session, player }: { readonly session: JoinedSession; readonly player: RuntimePlayerRow }): ReactNode {
  const { userId } = player;
  const { home } = estateOf(player);
  const atHome = { x: home.x + 0.5, z: home.z + 0.5 };
  const [camera, setCamera] = useState<Camera>({ ...atHome, zoom: 1.25, width: innerWidth, height: innerHeight });
  const [tool, setTool] = useState<Tool>(session.isNew ? "cottage" : "look");
  const [cursor, setCursor] = useState<TerritoryCell | null>(null);
  const [selected, select] = useState<TerritoryCell | null>(null);
  const [popup, setPopup] = useState<Popup | null>(null);
  const [drawer, setDrawer] = useState<string | null>(null);
  const [news, announce] = useNews(player);

  const inView = useMemo(() => visibleChunkKeys(camera), [camera]);
  const chunks = useChunks(session, [...inView, ...land.roleScope(userId).chunkKeys]);
  const purse = purseOf(player, useNow(session));
  const preview = cursor && tool !== "look" ? previewOf(tool, cursor, chunks, player, purse) : null;

  /** Sends a command, shows its refusal if there is one, and gives whether it was done. */
  async function run(command: string, input: unknown): Promise<boolean> {
    // While the link is down a command would wait, and then surprise the player by happening.
    if (session.status !== "joined") return false;
    const outcome = await session.run(command, input);
    if (!outcome.ok) announce({ tone: "bad", text: explain(outcome) ?? `That did not work: ${outcome.reason}.` });
    return outcome.ok;
  }

  async function act(cell: TerritoryCell): Promise<void> {
    setDrawer(null);
    if (tool === "look") return select(cell);
    const { footprint, appraisal } = previewOf(tool, cell, chunks, player, purse);
    const isDone = await (tool === "claim" ? run("claim", footprint) : run("build", { kind: tool, ...cell }));
    if (!isDone) return;
    setPopup({ ...cell, text: appraisal ? `+${appraisal.income} a minute` : "Yours!", atMs: performance.now() });
    setCursor(null);
  }

  function choose(next: Tool): void {
    setTool(next);
    select(null);
  }

  const { color } = settlerOf(userId);
  return (
    <main data-drawer={drawer}>
      <MapView
        scene={{ camera, chunks, cursor: selected ?? cursor, preview, popup, color }}
        hasPreview={tool !== "look"}
        onCamera={setCamera}
        onCursor={setCursor}
        onAct={act}
      />
      <div className="corner left">
        <Ledger player={player} purse={purse} onHome={() => setCamera({ ...camera, ...atHome })} />
        {session.chat && (
          <ChatPanel chat={session.chat} placeholder="Say hello…" renderAuthor={(id) => <Settler userId={id} />} />
        )}
      </div>
      <div className="corner right">
        <div className="drawers">
          {DRAWERS.map((name) => (
            <button
              key={name}
              type="button"
              aria-expanded={name === drawer}
              onClick={() => setDrawer(name === drawer ? null : name)}
            >
              {name}
            </button>
          ))}
        </div>
        <Leaderboard session={session} userId={userId} />
        {selected && <Inspector cell={selected} chunks={chunks} userId={userId} run={run} />}
      </div>
      <div className="dock">
        <div role="status">{news && <p className={`news ${news.tone}`}>{news.text}</p>}</div>
        <FootprintSummary
          plan={preview}
          explain={explain}
          renderCost={(cost) => (
            <>
              <Coins amount={Math.ceil(cost)} /> in all.<span className="again"> Tap again to pay.</span>
            </>
          )}
        />
        <Toolbar tool={tool} player={player} purse={purse} onChoose={choose} />
      </div>
    </main>
  );
}

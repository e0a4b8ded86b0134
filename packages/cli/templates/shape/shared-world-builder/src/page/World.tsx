import type { ConvexBackend } from "@jgengine/convex";
import { balanceOf } from "@jgengine/core/economy/currency";
import type { TerritoryCell } from "@jgengine/core/world/territory";
import {
  ChatPanel,
  FootprintSummary,
  type JoinedSession,
  JoinGate,
  TerritoryGrid,
  useChunks,
  usePlayerRow,
  useServerSession,
} from "@jgengine/react";
import { type ReactNode, useState } from "react";
import { coins, estateOf, HOUSE, land } from "../rules/economy.js";
import { GAME_ID } from "../rules/runtime.js";
import { useNeighbours } from "./useNeighbours.js";

/** How many cells are shown each way from the player. */
const SIGHT = 6;

export function App({ backend }: { readonly backend: ConvexBackend }): ReactNode {
  const session = useServerSession({ backend, gameId: GAME_ID });
  return <JoinGate session={session}>{(joined) => <World session={joined} />}</JoinGate>;
}

function World({ session }: { readonly session: JoinedSession<ConvexBackend> }): ReactNode {
  const [here, walkTo] = useState<TerritoryCell>({ x: 0, z: 0 });
  const [refusal, setRefusal] = useState<{ reason: string } | null>(null);
  const area = { x: here.x - SIGHT, z: here.z - SIGHT, width: 2 * SIGHT + 1, depth: 2 * SIGHT + 1 };
  const player = usePlayerRow(session);
  const chunks = useChunks(session, land.scope(area, player?.userId ?? "").chunkKeys);
  const neighbours = useNeighbours(session, here);
  if (!player) return null;

  const { userId } = player;
  const plan = land.plan({ players: { [userId]: player }, chunks }, userId, here);

  async function run(command: string): Promise<void> {
    const outcome = await session.run(command, here);
    setRefusal(outcome.ok ? null : outcome);
  }

  function markerAt({ x, z }: TerritoryCell): ReactNode {
    if (x === here.x && z === here.z) return <span className="player own" />;
    const isVisited = neighbours.some(
      (row) => row.userId !== userId && Math.round(row.position.x) === x && Math.round(row.position.z) === z,
    );
    return isVisited && <span className="player" />;
  }

  return (
    <main>
      <TerritoryGrid
        territory={land}
        chunks={chunks}
        userId={userId}
        area={area}
        renderCell={markerAt}
        onSelect={(cell) => {
          walkTo(cell);
          setRefusal(null);
        }}
      />
      <aside>
        <h1>{document.title}</h1>
        <p>
          <b>{balanceOf(player, coins)}</b> coins, and {estateOf(player).houses * HOUSE.coinsPerMinute} more a minute.
        </p>
        <p>
          You are at {here.x}, {here.z}. Click a cell to walk there.
        </p>
        <p>
          <button type="button" onClick={() => run("claim")}>
            Claim
          </button>{" "}
          <button type="button" onClick={() => run("build")}>
            Build a house for {HOUSE.cost}
          </button>
        </p>
        <FootprintSummary plan={{ cost: plan.cost, refusal }} renderCost={(cost) => `This cell costs ${cost}.`} />
        {session.chat && <ChatPanel chat={session.chat} renderAuthor={(id) => `${id.slice(0, 6)}:`} />}
      </aside>
    </main>
  );
}

import type { ConvexBackend } from "@jgengine/convex";
import type { PresencePoseRow } from "@jgengine/core/multiplayer";
import type { TerritoryCell } from "@jgengine/core/world/territory";
import type { JoinedSession } from "@jgengine/react";
import { useEffect, useState } from "react";

/** Says which cell the player stands on, and gives the players nearby. That also keeps the player online. */
export function useNeighbours(session: JoinedSession<ConvexBackend>, { x, z }: TerritoryCell): PresencePoseRow[] {
  const { serverId, backend } = session;
  const [rows, setRows] = useState<PresencePoseRow[]>([]);
  useEffect(() => backend.presenceSync.subscribe(serverId, setRows), [backend, serverId]);
  useEffect(() => backend.presenceSync.syncPose(serverId, { x, y: 0, z, rotationY: 0 }), [backend, serverId, x, z]);
  return rows;
}

import { balanceOf, chargePlayer, grantPlayer } from "@jgengine/core/economy/currency";
import { createGameRuntime } from "@jgengine/core/runtime/gameRuntime";
import { addToLeaderboard } from "@jgengine/core/runtime/snapshot";
import { updateChunk } from "@jgengine/core/runtime/worldChunks";

export const STAKE = 1000;

/** A command world where players pass gold around. A transfer also counts itself in a chunk and on a leaderboard. */
export const vault = createGameRuntime({
  gameId: "vault",
  topology: "shared",
  save: { auto: "5s", scope: "player+chunks" },
  commands: {
    transfer: {
      scope: ({ id, to }, actor) => ({ players: [actor, to], chunkKeys: [`${id},0`] }),
      apply(snapshot, { id, to, amount }, actor) {
        const charged = chargePlayer(snapshot, actor, "gold", amount);
        if ("reason" in charged) return charged;
        const counted = updateChunk(grantPlayer(charged, to, "gold", amount), `${id},0`, (chunk) => ({
          ...chunk,
          flags: { id, times: (chunk.flags?.times ?? 0) + 1 },
        }));
        return addToLeaderboard(counted, { userId: actor, stat: "sent", scope: "global", by: amount });
      },
    },
  },
  loop: {
    onNewPlayer({ player, snapshot, setSnapshot }) {
      if (player.isNew) setSnapshot(grantPlayer(snapshot, player.userId, "gold", STAKE));
    },
  },
});

/** What is stored of the vault: how often each transfer applied, and what each of `userIds` has and has sent. */
export async function readVault(records, userIds) {
  const chunks = await records.loadChunks("vault");
  const profiles = await Promise.all(userIds.map((userId) => records.loadProfile({ gameId: "vault", userId })));
  const top = await records.getLeaderboardTop({ gameId: "vault", stat: "sent", scope: "global" });
  return {
    times: new Map(chunks.map(({ snapshot: { flags } }) => [flags.id, flags.times])),
    gold: profiles.map(({ playerState }) => balanceOf(playerState, "gold")),
    sent: userIds.map((id) => top.find(({ userId }) => userId === id)?.value ?? 0),
  };
}

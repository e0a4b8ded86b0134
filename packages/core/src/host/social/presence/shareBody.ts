import type { Scheduler } from "../../../base/scheduler.js";
import type { PlayableWorld } from "../../../game/playableWorld.js";
import type { SceneEntity } from "../../../state/sceneTypes.js";
import { bodyOfRow, poseOfBody } from "./bodyAsPose.js";
import { createPresenceInterpolator } from "./createPresenceInterpolator.js";
import type { PlayerPose, PresenceSync } from "./playerPose.js";

/** A solo world's body as others see it, and theirs. */
export interface SharedBody {
  /** Tells where the body is now. Call it each frame. */
  send(): void;
  others(): SceneEntity[];
  stop(): void;
}

/** Shows a solo world's player in a room. `userId` gives who the host takes them to be. */
export function shareBody(
  own: PlayableWorld,
  presenceSync: PresenceSync,
  { serverId, userId }: { serverId: string; userId(): string | undefined },
  scheduler: Pick<Scheduler, "now">,
): SharedBody {
  const players = createPresenceInterpolator();
  let pose: PlayerPose | undefined;
  return {
    send() {
      const { scene, player } = own.ctx;
      pose = poseOfBody(scene.entity.get(player.possession.active(own.userId)), pose);
      if (pose) presenceSync.syncPose(serverId, pose);
    },
    others: () => players.sample(scheduler.now()).flatMap((row) => bodyOfRow(row) ?? []),
    stop: presenceSync.subscribe(serverId, (rows) =>
      players.push(
        rows.filter((row) => row.userId !== userId()),
        scheduler.now(),
      ),
    ),
  };
}

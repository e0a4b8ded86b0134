import type { Outcome } from "../base/result.js";
import { leaderboardOutbox } from "../gameplay/leaderboardOutbox.js";
import type { Sight } from "../input/inputFrame.js";
import { Replicator } from "../net/replicator.js";
import { outcomeOf } from "../sim/commands.js";
import { eachFormerPose } from "../state/formerPoses.js";
import { INPUT_COMMAND } from "./hostedGameRunner.js";
import type { HostedWorld, LiveParts } from "./hostedWorld.js";
import { type HostedWorldSession, PARTS } from "./hostedWorldSession.js";
import { hostRows } from "./hostRows.js";

/** Puts a session behind the host's interface, with binary replication. `epoch` is a new random id for each boot. */
export function liveWorld(session: HostedWorldSession, epoch: string): HostedWorld & { live: LiveParts } {
  const { simulation, saveIntervalMs, isNew, isStored, leaseMs, isClosed, release } = session[PARTS];
  if (isClosed()) {
    throw new Error(
      "This session is closed, as each is when its world unloads. Have `session` open a new one each time.",
    );
  }
  const { state, clock, interest, commands, definition } = simulation;
  const { hz, maxCatchUpSteps } = definition.simulation;
  const { frameHz = 30, budgetBytesPerSecond } = definition.replication;
  const replicator = new Replicator(state, clock, interest, { epoch, budgetBytesPerSecond });
  simulation.onEvent = (event) => replicator.publish(event);
  let secondsSinceFrame = 0;

  function command(userId: string, name: string, input: unknown, seen: Sight | undefined): Outcome {
    const isInput = name === INPUT_COMMAND;
    const outcome = outcomeOf(
      isInput ? session.command(userId, name, input) : simulation.command(userId, name, input, seen),
    );
    let moved = false;
    eachFormerPose(state.entities, () => {
      moved = true;
    });
    if (outcome.ok) replicator.answer(userId, moved);
    return outcome;
  }

  const live: LiveParts = {
    outbox: leaderboardOutbox(state),
    input: (userId, frame) => (frame ? simulation.input(userId, frame, true) : simulation.release(userId)),
    runsCommand: (action) => simulation.runsCommand(action),
    positionsAt(tick) {
      const poses = simulation.rewinder.posesAt(tick);
      return session.members().flatMap((userId) => {
        const slot = state.entities.slots.get(state.bodyOf(userId));
        if (slot === undefined) return [];
        const [x, y, z] = poses.get(slot) ?? state.entities.poseAt(slot);
        return [{ userId, x, y, z }];
      });
    },
    watch: (viewer, sink, heard) => replicator.watch(viewer, sink, heard),
    broadcast() {
      const seconds = secondsSinceFrame;
      secondsSinceFrame = 0;
      return replicator.broadcast(seconds);
    },
  };

  return {
    pace: { hz: typeof hz === "number" ? hz : undefined, maxCatchUpSteps, frameHz, saveIntervalMs },
    isNew,
    isStored,
    version: definition.version,
    scene: definition.scene?.digest,
    leaseMs,
    rooms: { multiplayer: definition.multiplayer },
    live,
    members: session.members,
    has: (userId) => simulation.roster.has(userId),
    join: (userId) => session.join(userId),
    leave: session.leave,
    command: (userId, name, input, seen) => state.journal.transact(() => command(userId, name, input, seen)),
    isDurable: (name) => name !== INPUT_COMMAND && commands.isDurable(name),
    rows: (name) => hostRows(state, name),
    atomically: (work) => state.journal.transact(work),
    tick(seconds) {
      session.runner().tick(seconds);
      secondsSinceFrame += seconds;
    },
    ticks: () => clock.read().tick,
    revision: session.revision,
    view(sinceRevision, viewer) {
      const memberUserIds = [...session.members()];
      const serverState = { revision: session.revision(), ...session.sync(sinceRevision, viewer) };
      return { memberUserIds, memberCount: memberUserIds.length, serverState };
    },
    save: session.save,
    delete: session[PARTS].delete,
    release() {
      replicator.close();
      return release();
    },
  };
}

import { Replicator } from "../net/replicator.js";
import { outcomeOf } from "../sim/commands.js";
import { HOST_PREFIX } from "../state/worldState.js";
import { INPUT_COMMAND } from "./hostedGameRunner.js";
import type { HostedWorld } from "./hostedWorld.js";
import { type HostedWorldSession, PARTS } from "./hostedWorldSession.js";

/** Puts a session behind the host's interface, with binary replication. `epoch` is a new random id for each boot. */
export function liveWorld(session: HostedWorldSession, epoch: string): HostedWorld {
  const { simulation, saveIntervalMs, isNew, leaseMs, release } = session[PARTS];
  const { state, clock, interest, commands, definition } = simulation;
  const { hz, maxCatchUpSteps } = definition.simulation;
  const { frameHz = 30 } = definition.replication;
  const replicator = new Replicator(state, clock, interest, epoch);
  return {
    pace: { hz: typeof hz === "number" ? hz : undefined, maxCatchUpSteps, frameHz, saveIntervalMs },
    isNew,
    version: definition.version,
    leaseMs,
    members: session.members,
    join: (userId) => session.join(userId),
    leave: session.leave,
    input: (userId, frame) => (frame ? simulation.input(userId, frame) : simulation.release(userId)),
    command: (userId, name, input) => outcomeOf(session.command(userId, name, input)),
    isDurable: (name) => name !== INPUT_COMMAND && commands.isDurable(name),
    rows: (name) => state.table({ name: HOST_PREFIX + name, visibility: "nobody" }),
    atomically: (work) => state.journal.transact(work),
    tick: session.runner().tick,
    watch: (viewer, sink) => replicator.watch(viewer, sink),
    broadcast: () => replicator.broadcast(),
    revision: session.revision,
    sync: session.sync,
    save: session.save,
    release() {
      replicator.close();
      return release();
    },
  };
}

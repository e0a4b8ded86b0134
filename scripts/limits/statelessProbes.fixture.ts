import { defineGame } from "../../packages/core/dist/game/defineGame.js";
import { Simulation } from "../../packages/core/dist/game/simulation.js";
import { StatelessWorld } from "../../packages/core/dist/host/stateless/statelessWorld.js";
import { text, times, verdict } from "./probing.fixture.js";

/** A live world with Ann in it, as one call of a stateless host has it. */
function called() {
  const definition = defineGame({ name: "g", simulation: { hz: 20 }, commands: { act: { apply() {} } } });
  const simulation = new Simulation({ definition }, "host");
  const world = new StatelessWorld(simulation, { hz: 20, maxSteps: 5, minPlayersToStart: 1, graceMs: 5000 }, [], 0);
  world.join("ann", "c", 0);
  return { simulation, world };
}

export const STATELESS_PROBES = {
  "A live world's remembered leavers"(count) {
    const { world } = called();
    const act = () => world.command("ann", { client: "c", seq: 1 }, "act", {});
    act();
    world.leave("ann");
    for (const userId of times(count - 1)) [world.join(userId, "c", 0), world.leave(userId)];
    world.join("ann", "c", 1);
    return verdict(act());
  },
  "A live world's earlier events, as JSON"(length) {
    const { world } = called();
    const empty = JSON.stringify({ event: { seq: 1, name: "e", payload: "" }, atMs: 0 });
    world.ctx.game.events.emit("e", text(length - empty.length));
    world.finish();
    world.finish();
    return world.view("ann", "c").events.length === 1 || "dropped";
  },
  "A player's input that waits between calls"(count) {
    const { simulation, world } = called();
    world.catchUp(times(count, (at) => ({ userId: "ann", frame: { held: [], tick: 10 + at }, atMs: 0 })));
    world.finish();
    return simulation.state.tables.get("host:waitingInput").get("ann")[0].tick === 10 || "dropped";
  },
};

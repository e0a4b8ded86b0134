import { defineGame } from "../../game/defineGame.js";
import type { SystemDefinition } from "../../game/defineSystem.js";
import { Simulation } from "../../game/simulation.js";
import type { StatelessRules } from "./statelessTypes.js";

function refusing(name: string): () => never {
  return () => {
    throw new Error(
      `time.${name} needs a host that keeps its callback, and this one rebuilds the world on each call. ` +
        "Use time.schedule(seconds, command, input), which is saved, or a system with an interval tick.",
    );
  };
}

/** First of all systems, so that no code of the game's can start a callback timer. */
const NO_CALLBACKS: SystemDefinition = {
  id: "engine.stateless",
  order: -Number.MAX_VALUE,
  create: (ctx) => void Object.assign(ctx.time, { after: refusing("after"), every: refusing("every") }),
};

/** A hosted world that has not booted, in which `time.after` and `time.every` throw. */
export function statelessSimulation({ definition, content, seed, onError }: StatelessRules): Simulation {
  const game = defineGame(definition);
  return new Simulation(
    { definition: { ...game, systems: [NO_CALLBACKS, ...game.systems] }, content, seed, onError },
    "host",
  );
}

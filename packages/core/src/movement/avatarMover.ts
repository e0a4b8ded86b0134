import { isWalkAction } from "../input/bindings.js";
import type { InputFrame } from "../input/inputFrame.js";
import type { PlayerInputs } from "../sim/playerInputs.js";
import type { Roster } from "../sim/roster.js";
import { checkPosition } from "../state/checkPosition.js";
import type { WorldState } from "../state/worldState.js";
import { stepWalker, type WalkRules } from "./stepWalker.js";

const MIN_STEP_SECONDS = 1e-9;

/**
 * Makes the movement part of a step, which walks each player's avatar by their input. A game that binds no walk action
 * may move avatars in its own way, so there an avatar is left alone until its player first sends one.
 */
export function createAvatarMover(
  state: WorldState,
  parts: { roster: Roster; inputs: PlayerInputs; rules: WalkRules; bindsWalking: boolean },
): (dt: number) => void {
  const { entities, journal } = state;
  const { roster, inputs, rules, bindsWalking } = parts;
  const walkers = state.table<true>({ name: "walkers", visibility: "nobody" });
  roster.memberTables.push(walkers);

  function walk(userId: string, input: InputFrame, dt: number): void {
    const slot = entities.slots.get(userId);
    if (slot === undefined) return;
    const avatar = entities.view(slot);
    if (avatar.movement.frozen) {
      entities.setVelocity(slot, 0, 0, 0);
      return;
    }
    const { position, rotationY, velocity } = stepWalker(rules, avatar, input, dt, avatar.movement.walkSpeed);
    entities.setPose(slot, ...checkPosition("a walking avatar", position), rotationY);
    entities.setVelocity(slot, ...velocity);
  }

  return (dt) => {
    if (dt < MIN_STEP_SECONDS || !(bindsWalking || inputs.any || walkers.size > 0)) return;
    for (const userId of roster.ids()) {
      const input = inputs.inForce(userId);
      if (!bindsWalking && !walkers.has(userId)) {
        if (!(input.held.some(isWalkAction) || input.axes?.moveX || input.axes?.moveZ)) continue;
        walkers.put(userId, true);
      }
      journal.attempt("movement", () => walk(userId, input, dt));
    }
  };
}

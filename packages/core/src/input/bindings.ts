/** The `KeyboardEvent.code` values that hold each action. Codes name places on the keyboard, whatever its layout. */
export type ActionCodesMap<TAction extends string = string> = Readonly<Record<TAction, readonly string[]>>;

/** The actions that drive a player's avatar. */
export type WalkAction = "moveForward" | "moveBack" | "moveLeft" | "moveRight" | "sprint" | "jump";

/**
 * WASD or the arrow keys to walk, Shift to sprint and Space to jump.
 * @capability Let players walk, sprint and jump
 */
export const DEFAULT_WALK_CODES: ActionCodesMap<WalkAction> = Object.freeze({
  moveForward: ["KeyW", "ArrowUp"],
  moveBack: ["KeyS", "ArrowDown"],
  moveLeft: ["KeyA", "ArrowLeft"],
  moveRight: ["KeyD", "ArrowRight"],
  sprint: ["ShiftLeft", "ShiftRight"],
  jump: ["Space"],
});

/** Whether an action drives the avatar, rather than run a command. */
export function isWalkAction(action: string): boolean {
  return Object.hasOwn(DEFAULT_WALK_CODES, action);
}

import { messageOf } from "@jgengine/core/internal";

/** Why a bake failed. */
export type NavBakeErrorCode =
  "bad-option" | "bad-gltf" | "empty-input" | "too-large" | "nothing-walkable" | "bad-geometry";

/** What `bakeNavMesh` rejects with. Its message names the input at fault. */
export class NavBakeError extends Error {
  override readonly name = "NavBakeError";

  constructor(
    readonly code: NavBakeErrorCode,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

/** The error for a step that threw. One that already has a code keeps it. */
export function named(code: NavBakeErrorCode, cause: unknown, prefix = ""): NavBakeError {
  if (cause instanceof NavBakeError) return cause;
  return new NavBakeError(code, prefix + messageOf(cause), { cause });
}

/** Runs a step, and gives whatever it throws a code. */
export function naming<T>(code: NavBakeErrorCode, work: () => T, prefix = ""): T {
  try {
    return work();
  } catch (cause) {
    throw named(code, cause, prefix);
  }
}

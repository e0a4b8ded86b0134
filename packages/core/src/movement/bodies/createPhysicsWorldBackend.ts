import type { PhysicsBackend } from "../../physics/backendTypes.js";
import {
  createPhysicsWorldBackend as createUnbound,
  type PhysicsWorldBackendOptions,
} from "../../physics/createPhysicsWorldBackend.js";
import { bindable } from "./bindable.js";

/**
 * A physics backend that needs no dependency and gives the same bits on every engine. Its queries and contacts are
 * exact for every shape, but its dynamic bodies keep the rotation that they are given.
 * @capability Deterministic physics without a dependency
 * @capability Cast rays and shapes against boxes, meshes and terrain
 */
export function createPhysicsWorldBackend(options: PhysicsWorldBackendOptions = {}): PhysicsBackend {
  return bindable(createUnbound(options));
}

import type { WorldFeature } from "@jgengine/core";
import type { EnvironmentDescriptor } from "@jgengine/core/world/features";

/** The features of a world that is made of parts. Any other has none. */
export function partsOf(world: WorldFeature): readonly EnvironmentDescriptor[] {
  return (world as { parts?: readonly EnvironmentDescriptor[] }).parts ?? [];
}

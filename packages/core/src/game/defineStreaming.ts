import { createStreaming, type Streaming, type StreamingConfig } from "../world/streaming/createStreaming.js";
import type { GameContext } from "./gameContextTypes.js";

/**
 * Defines a world of which only the chunks near players are loaded. Objects and entities elsewhere are out of the world
 * until someone comes back. A host keeps them in its store, and stores nothing for a chunk that is as it was generated.
 * @capability Make a world that is larger than memory
 */
export function defineStreaming(config: StreamingConfig<GameContext> = {}): Streaming<GameContext> {
  return createStreaming(config);
}

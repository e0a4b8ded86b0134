import type { EditorSession, SceneLight } from "@jgengine/core/scene";
import type { PlayableGame } from "@jgengine/shell";

type PlacedLight = Pick<SceneLight, "id" | "position">;

/**
 * The lights that always shine in a scene: its own, the game's fixed ones, and those that the game gives to its objects.
 * Each has the id of the item that carries it, and a fixed one has none.
 */
export function lightsOf(session: EditorSession, lights: PlayableGame["config"]["lights"] = {}): PlacedLight[] {
  const fixed = (lights.world ?? []).map(({ position = [0, 0, 0] }): PlacedLight => ({ id: "", position }));
  const byKind = new Map(
    Object.entries(lights.objects ?? {}).map(([kind, given]) => [kind, [given].flat().filter(({ when }) => !when)]),
  );
  const objects = byKind.size > 0 ? session.section("objects") : [];
  const carried = objects.flatMap((object) => (byKind.get(object.catalogId) ?? []).map(() => object));
  return [...session.section("lights"), ...fixed, ...carried];
}

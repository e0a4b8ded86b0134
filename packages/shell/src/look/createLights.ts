// Three compiles the number of lights into every shader. So the scene holds a fixed pool, each frame lends its lights to
// the nearest lamps, and the rest stay in the scene, dark.

import type { PlayableWorld, RenderTransform, SceneObject } from "@jgengine/core";
import { Color, Euler, Group, PointLight, SpotLight, Vector3 } from "three";
import { withDefaults } from "../checks.js";
import type { PlayableGame } from "../defineGame.js";
import { entitySource, type InstanceSource, objectSource } from "../render/instanceSources.js";
import type { Layer } from "../render/layer.js";
import { type CarriedLight, LIGHT_DEFAULTS, type LightConfig } from "./lightsConfig.js";
import { viewCentre } from "./viewCentre.js";

/** A declared light in its place. */
interface Lamp {
  readonly config: Required<LightConfig>;
  readonly color: Color;
  readonly position: Vector3;
  /** That of what carries it. */
  readonly turn: Euler;
  distanceSquared: number;
}

/** The lamps that entities or objects carry. */
interface Carriers {
  /** Brings each lamp up to date, and visits it. */
  visit(visitor: (lamp: Lamp) => void): void;
  dispose(): void;
}

/** The layer of a game's point and spot lights, if it has any. `listObjects` takes the place of the world's objects. */
export function createLights(
  playable: PlayableGame,
  { ctx, userId }: PlayableWorld,
  listObjects?: () => readonly SceneObject[],
): Layer[] {
  const { budget, world, entities, objects } = playable.presentation.lights;
  const carried: LightConfig[] = [...Object.values(entities).flat(), ...Object.values(objects).flat()];
  if (budget === 0 || world.length + carried.length === 0) return [];
  const poolSize = (type: LightConfig["type"]): number => {
    const isOfType = (light: LightConfig): boolean => (light.type ?? "point") === type;
    return carried.some(isOfType) ? budget : Math.min(budget, world.filter(isOfType).length);
  };
  const points = Array.from({ length: poolSize("point") }, () => new PointLight());
  const spots = Array.from({ length: poolSize("spot") }, () => new SpotLight());
  const pool = [...points, ...spots];
  const fixed = world.map(lampOf);
  const groups = [
    // In first person the player's body is not drawn, but its torch still shines.
    ...carriersOf(entities, () => entitySource(playable, ctx, userId, true)),
    ...carriersOf(objects, () => objectSource(playable, ctx, listObjects)),
  ];
  const centre = new Vector3();
  const nearest: Lamp[] = [];

  function consider(lamp: Lamp): void {
    lamp.distanceSquared = lamp.position.distanceToSquared(centre);
    let rank = nearest.length;
    while (rank > 0 && nearest[rank - 1].distanceSquared > lamp.distanceSquared) rank--;
    if (rank === budget) return;
    nearest.splice(rank, 0, lamp);
    if (nearest.length > budget) nearest.pop();
  }

  const layer: Layer = {
    object: new Group().add(...pool, ...spots.map((spot) => spot.target)),
    update(frame) {
      viewCentre(frame, centre);
      nearest.length = 0;
      fixed.forEach(consider);
      for (const group of groups) group.visit(consider);
      for (const light of pool) light.intensity = 0;
      let [point, spot] = [0, 0];
      for (const lamp of nearest) shine(lamp.config.type === "spot" ? spots[spot++] : points[point++], lamp);
    },
    dispose() {
      for (const part of [...groups, ...pool]) part.dispose();
    },
  };
  return [layer];
}

function lampOf(light: LightConfig): Lamp {
  const config = withDefaults(LIGHT_DEFAULTS, light);
  const [color, position] = [new Color(config.color), new Vector3(...config.position)];
  return { config, color, position, turn: new Euler(0, 0, 0, "YXZ"), distanceSquared: 0 };
}

function shine(light: PointLight | SpotLight, { config, color, position, turn }: Lamp): void {
  light.position.copy(position);
  light.color.copy(color);
  light.intensity = config.intensity;
  light.distance = config.range;
  if (!(light instanceof SpotLight)) return;
  light.angle = config.angle;
  light.penumbra = config.penumbra;
  light.target.position.fromArray(config.direction).applyEuler(turn).add(position);
}

function carriersOf<T>(
  lights: Readonly<Record<string, CarriedLight<T> | readonly CarriedLight<T>[]>>,
  open: () => InstanceSource<T>,
): Carriers[] {
  const byKind = new Map(Object.entries(lights).map(([kind, light]) => [kind, [light].flat()]));
  if (byKind.size === 0) return [];
  const source = open();
  const carriers = new Map<string, { item: T; slot: number; lamps: Lamp[] }>();

  function follow(id: string, item: T | undefined, slot: number): void {
    const lit = item && byKind.get(source.kindOf(item))?.filter(({ when }) => !when || when(item));
    if (item && lit?.length) carriers.set(id, { item, slot, lamps: lit.map(lampOf) });
    else carriers.delete(id);
  }

  function visit(visitor: (lamp: Lamp) => void): void {
    source.follow(follow);
    for (const { item, slot, lamps } of carriers.values()) {
      source.readPose(slot, pose, item);
      for (const lamp of lamps) {
        lamp.turn.set(pose[4], pose[3], pose[5]);
        lamp.position.fromArray(lamp.config.position).applyEuler(lamp.turn).add(origin.fromArray(pose));
        visitor(lamp);
      }
    }
  }

  return [{ visit, dispose: () => source.dispose() }];
}

const pose: RenderTransform = [0, 0, 0, 0, 0, 0];
const origin = new Vector3();

import { ITEM_SECTIONS, messageOf } from "@jgengine/core/internal";
import type { SceneLight, SceneSection } from "@jgengine/core/scene";
import type { PlayableGame } from "@jgengine/shell";
import type { SceneView } from "@jgengine/shell/internal";
import type { EditorStore } from "../editorStore.js";
import { isHidden } from "../itemTree.js";
import { editedGameOf, gameOf } from "./gameOf.js";
import { type Area, EVERYWHERE, LiveGround } from "./liveGround.js";
import { worldKeyOf } from "./worldKeyOf.js";

/** Those who stand things in the scene. */
interface SceneListener {
  onGround(area: Area): void;
  /** The game was made again from the document. */
  onGame(playable: PlayableGame, hasNewModels: boolean): void;
}

/** The sections from which a world, a look or generated objects are made. */
const SHAPING: readonly SceneSection[] = ["environment", "terrain", "assets", "markers", "volumes", "paths", "meta"];
/** Making the game costs as much as the scene is large, so it waits for this long a rest in the editing. */
const SETTLE_SECONDS = 0.15;
/** Metres that are seen with `seesFar`. A ground's own `cellSize` allows no more than 400 cells. */
const [FAR, MOST_CELLS] = [1200, 400];

/** Keeps the sky, lights, ground and features of the view as the document has them. Dabs and lights show at once. */
export class LiveScene {
  readonly ground = new LiveGround();
  private readonly changed = new Set<SceneSection>();
  /** Undefined while the game is that of the document. */
  private restSeconds: number | undefined;
  /** What the world and the models on the screen were made from. */
  private shown: { readonly world: string; readonly models: string } | undefined;
  private lights: readonly SceneLight[] | undefined;
  private readonly stops: (() => void)[];

  constructor(
    private readonly store: EditorStore,
    private readonly view: SceneView,
    private readonly listener: SceneListener,
  ) {
    let known = store.get();
    this.stops = [
      store.session.subscribe(({ sections }) => {
        for (const section of sections) this.changed.add(section);
        if (sections.some((section) => SHAPING.includes(section))) this.restSeconds = 0;
      }),
      store.subscribe(() => {
        const { assets, seesFar } = store.get();
        if (assets !== known.assets || seesFar !== known.seesFar) this.restSeconds = SETTLE_SECONDS;
        known = store.get();
      }),
    ];
    this.changed.add("lights");
  }

  update(seconds: number, isPressed: boolean): void {
    const { session } = this.store;
    if (ITEM_SECTIONS.some((section) => this.changed.has(section))) this.light();
    if (this.changed.has("terrain")) this.reshape(this.ground.follow(session.section("terrain")));
    this.changed.clear();
    if (this.restSeconds === undefined || isPressed) return;
    this.restSeconds += seconds;
    if (this.restSeconds >= SETTLE_SECONDS) this.settle();
  }

  /** Makes the game from the document. If the game cannot take it, the author is told, and what was shown stays. */
  settle(): void {
    const { store } = this;
    this.restSeconds = undefined;
    let playable: PlayableGame;
    try {
      playable = editedGameOf(store);
    } catch (error) {
      store.set({ notice: { text: messageOf(error), isError: true } });
      if (this.shown) return;
      playable = gameOf(store);
    }
    this.show(store.get().seesFar ? farSighted(playable) : playable);
  }

  dispose(): void {
    for (const stop of this.stops) stop();
  }

  /** Hiding any item may put out a light under it. */
  private light(): void {
    const { session } = this.store;
    const before = this.lights;
    const lights = session.section("lights").filter(({ id }) => !isHidden(session, id));
    if (before?.length === lights.length && lights.every((light, at) => light === before[at])) return;
    this.lights = lights;
    this.view.showLights(lights);
  }

  private show(playable: PlayableGame): void {
    const { game } = playable;
    const terrain = game.scene?.document.terrain;
    const world = worldKeyOf(playable);
    const models = JSON.stringify(game.scene?.document.assets.map(({ id, url, space }) => [id, url, space]) ?? []);
    const before = this.shown;
    this.shown = { world, models };
    const area = this.ground.restOn((x, z, y) => game.world.groundHeightAt(x, z, y), terrain);
    this.listener.onGame(playable, models !== before?.models);
    if (world === before?.world) this.reshape(area);
    else {
      const live = { ...game.world, groundHeightAt: this.ground.heightAt };
      this.view.showWorld({ ...playable, game: { ...game, world: live } });
      this.listener.onGround(EVERYWHERE);
    }
  }

  private reshape(area: Area | null): void {
    if (!area) return;
    this.view.reshapeGround(...area);
    this.listener.onGround(area);
  }
}

/** The same game with its fog far off. */
function farSighted(playable: PlayableGame): PlayableGame {
  const { environment, ground } = playable.presentation;
  const fogFar = Math.max(environment.fogFar, Math.min(FAR, MOST_CELLS * (ground.cellSize ?? Infinity)));
  const clear = { ...environment, fog: "linear", fogNear: 0.7 * fogFar, fogFar } as const;
  return { ...playable, presentation: { ...playable.presentation, environment: clear } };
}

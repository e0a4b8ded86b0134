// Players and watchers are both filed under the 64 m chunk that they are in. A watcher sees the nine chunks around its
// own, so a pose touches only the watchers filed under those nine, and a frame finds one with no news in constant time.

import type { Vec3 } from "../../../math/vec3.js";
import { chunkKeyAt, chunkKeysAround } from "../../../state/chunks.js";
import type { Subscription } from "../../subscription.js";
import type { PresenceUpdate } from "../socialProtocol.js";
import type { SocialScope } from "../socialScope.js";
import { clampPose, type PoseAnchor, type PoseSyncRules } from "./clampPose.js";
import { copyPose, type PlayerPose, type PresencePoseRow } from "./playerPose.js";

/** A seat, as presence knows it. A spectator's `viewpoint` is where it looks from until it sends a pose. */
export interface PresenceViewer {
  readonly userId: string;
  readonly viewpoint?: Vec3;
}

/** The chunk that something is in, and the nine that it sees and is seen from. */
interface Place {
  readonly key: string;
  readonly around: readonly string[];
}

interface Player {
  row: PresencePoseRow;
  place: Place;
  wanted: PlayerPose;
  isCatchingUp: boolean;
}

interface Watcher {
  eye: Vec3 | undefined;
  place: Place | undefined;
  /** The users that its client has a row for. */
  readonly known: Set<string>;
  /** The users whose rows may differ from its client's. */
  readonly touched: Set<string>;
}

const ORIGIN: Vec3 = [0, 0, 0];
const CATCH_UP_MS = 100;

/** Where the players of one world say that they are. Nothing here is stored. */
export class RoomPresence {
  private readonly players = new Map<string, Player>();
  /** They outlast a connection, so that reconnecting is no way to teleport. */
  private readonly anchors = new Map<string, PoseAnchor>();
  private readonly eyes = new WeakMap<PresenceViewer, Vec3>();
  private readonly usersIn = new Chunked<string>();
  private readonly watchersIn = new Chunked<Watcher>();

  constructor(
    private readonly scope: Pick<SocialScope, "scheduler" | "wallClock" | "after" | "frameLater">,
    private readonly rules: PoseSyncRules,
  ) {}

  /** Takes a player's pose. One that is too far away is walked toward at the top speed. */
  move(viewer: PresenceViewer, pose: PlayerPose): void {
    const { userId } = viewer;
    const before = this.players.get(userId);
    const wanted = { appearance: before?.wanted.appearance, ...copyPose(pose) };
    const { x, y, z, rotationY, rotationPitch = 0, appearance } = wanted;
    const target = { x, y, z };
    const anchor = clampPose(this.anchors.get(userId), target, this.scope.scheduler.now(), this.rules);
    const { position } = anchor;
    const row = { userId, position, rotationY, rotationPitch, lastSeenAt: this.scope.wallClock(), appearance };
    const place = placeAt(this.look(viewer, position), before?.place);
    if (before && before.place !== place) this.unfile(userId, before.place);
    const player = Object.assign(before ?? { isCatchingUp: false }, { row, place, wanted });
    this.players.set(userId, player);
    this.anchors.set(userId, anchor);
    this.usersIn.add(place.key, userId);
    this.touch(userId, place);
    if (position !== target) this.catchUp(viewer, player);
  }

  /** Moves the point that a viewer sees from. */
  look(viewer: PresenceViewer, { x, y, z }: PresencePoseRow["position"]): Vec3 {
    const eye: Vec3 = [x, y, z];
    this.eyes.set(viewer, eye);
    this.scope.frameLater();
    return eye;
  }

  /** A player's connection is gone. */
  hide(userId: string): void {
    const player = this.players.get(userId);
    if (!player) return;
    this.players.delete(userId);
    this.unfile(userId, player.place);
    this.scope.frameLater();
  }

  /** A player has left, and may next appear anywhere. */
  forget(userId: string): void {
    this.hide(userId);
    this.anchors.delete(userId);
  }

  watch(viewer: PresenceViewer): Subscription {
    const watcher: Watcher = { eye: undefined, place: undefined, known: new Set(), touched: new Set() };
    return {
      next: () => {
        const isFirst = !watcher.place;
        const eye = this.eyes.get(viewer) ?? viewer.viewpoint ?? ORIGIN;
        if (eye !== watcher.eye) this.aim(watcher, eye);
        return isFirst || watcher.touched.size > 0 ? this.news(watcher, isFirst) : undefined;
      },
      close: () => watcher.place && this.watchersIn.delete(watcher.place.key, watcher),
    };
  }

  private catchUp(viewer: PresenceViewer, player: Player): void {
    if (player.isCatchingUp) return;
    player.isCatchingUp = true;
    this.scope.after(CATCH_UP_MS, () => {
      player.isCatchingUp = false;
      if (this.players.get(viewer.userId) === player) this.move(viewer, player.wanted);
    });
  }

  private aim(watcher: Watcher, eye: Vec3): void {
    const place = placeAt(eye, watcher.place);
    watcher.eye = eye;
    if (place === watcher.place) return;
    if (watcher.place) this.watchersIn.delete(watcher.place.key, watcher);
    this.watchersIn.add(place.key, watcher);
    watcher.place = place;
    for (const userId of watcher.known) watcher.touched.add(userId);
    for (const key of place.around) for (const userId of this.usersIn.at(key)) watcher.touched.add(userId);
  }

  private news({ place, known, touched }: Watcher, isFirst: boolean): { data: PresenceUpdate } | undefined {
    const rows: PresencePoseRow[] = [];
    const gone: string[] = [];
    for (const userId of touched) {
      const player = this.players.get(userId);
      if (player && place?.around.includes(player.place.key)) {
        known.add(userId);
        rows.push(player.row);
      } else if (known.delete(userId)) gone.push(userId);
    }
    touched.clear();
    if (isFirst) return { data: { rows } };
    return rows.length + gone.length > 0 ? { data: { rows, gone } } : undefined;
  }

  private touch(userId: string, place: Place): void {
    for (const key of place.around) for (const watcher of this.watchersIn.at(key)) watcher.touched.add(userId);
  }

  private unfile(userId: string, place: Place): void {
    this.usersIn.delete(place.key, userId);
    for (const key of place.around) {
      for (const { known, touched } of this.watchersIn.at(key)) {
        if (known.has(userId)) touched.add(userId);
        else touched.delete(userId);
      }
    }
  }
}

/** Gives `former` if the position is still in it. */
function placeAt(position: Vec3, former: Place | undefined): Place {
  const key = chunkKeyAt(position);
  return key === former?.key ? former : { key, around: chunkKeysAround(position) };
}

/** Sets by chunk key, of which the empty ones take no room. */
class Chunked<T> {
  private readonly sets = new Map<string, Set<T>>();

  at(key: string): Iterable<T> {
    return this.sets.get(key) ?? [];
  }

  add(key: string, item: T): void {
    this.sets.set(key, (this.sets.get(key) ?? new Set<T>()).add(item));
  }

  delete(key: string, item: T): void {
    const set = this.sets.get(key);
    if (set?.delete(item) && set.size === 0) this.sets.delete(key);
  }
}

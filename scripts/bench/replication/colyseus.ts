import { Decoder, Encoder, StateView, schema, t } from "@colyseus/schema";
import { CHECKED_CLIENTS, type Contender, type Crowd, idOf, KINDS, type Seen } from "./crowd.js";
import { ViewGrid } from "./viewGrid.js";

const Entity = schema(
  { kind: t.uint8(), x: t.float32(), y: t.float32(), z: t.float32(), yaw: t.float32(), health: t.uint8() },
  "Entity",
);
const SharedState = schema({ entities: t.map(Entity) }, "SharedState");
const ViewedState = schema({ entities: t.map(Entity).view() }, "ViewedState");

// Large enough that the encoder never has to grow its buffer and start again.
Encoder.BUFFER_SIZE = 2 * 1024 * 1024;

/** The crowd on @colyseus/schema. It writes through direct references, and without views encodes once for all clients. */
export function createColyseus(crowd: Crowd): Contender {
  const { pose, health, hurt, workload } = crowd;
  const State = workload.radius === undefined ? SharedState : ViewedState;
  const state = new State();
  const encoder = new Encoder(state);
  const entities = Array.from({ length: workload.entities }, (_, i) => {
    const [x, y, z, yaw] = pose.subarray(4 * i, 4 * i + 4);
    const entity = new Entity({ kind: i % 4, x, y, z, yaw, health: health[i] });
    state.entities.set(idOf(i), entity);
    return entity;
  });
  const views = Array.from({ length: workload.radius === undefined ? 0 : workload.clients }, () => new StateView());
  const grid =
    workload.radius === undefined
      ? undefined
      : new ViewGrid(crowd, workload.radius, {
          add: (client, entity) => views[client].add(entities[entity]),
          remove: (client, entity) => views[client].remove(entities[entity]),
        });
  const decoders = Array.from({ length: CHECKED_CLIENTS }, () => new Decoder(new State()));
  const patches: Uint8Array[] = [];
  let bytes = 0;

  function encode(): void {
    grid?.update();
    const it = { offset: 0 };
    const common = encoder.encode(it);
    const sharedOffset = it.offset;
    for (let client = 0; client < views.length; client++) {
      const patch = encoder.encodeView(views[client], sharedOffset, it);
      bytes += patch.length;
      if (client < CHECKED_CLIENTS) patches[client] = patch;
    }
    if (!grid) {
      bytes += common.length * workload.clients;
      for (let client = 0; client < CHECKED_CLIENTS; client++) patches[client] = common;
    }
    encoder.discardChanges();
  }

  encode();
  return {
    tick() {
      for (let i = 0; i < workload.movers; i++) {
        const entity = entities[i];
        entity.x = pose[4 * i];
        entity.y = pose[4 * i + 1];
        entity.z = pose[4 * i + 2];
        entity.yaw = pose[4 * i + 3];
      }
      for (let n = 0; n < hurt.length; n++) entities[hurt[n]].health = health[hurt[n]];
      encode();
    },
    collect() {
      for (const [client, patch] of patches.entries()) decoders[client].decode(patch);
      const collected = bytes;
      bytes = 0;
      return collected;
    },
    seenBy(client) {
      const seen = new Map<string, Seen>();
      decoders[client].state.entities?.forEach(({ kind, x, y, z, yaw, health }, id) => {
        seen.set(id, { kind: KINDS[kind], pose: [x, y, z, yaw], health });
      });
      return seen;
    },
  };
}

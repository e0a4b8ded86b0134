import type { GameContext } from "../game/gameContextTypes.js";
import type { InputFrame } from "../input/inputFrame.js";
import { createWorldMirror } from "../net/worldMirror.js";
import type { WorldDiff } from "../net/worldReplication.js";
import type { SnapshotViewer, WorldSnapshot } from "../sim/worldSnapshot.js";
import { INPUT_COMMAND } from "./hostedGameRunner.js";
import { type HostedWorldSession, PARTS } from "./hostedWorldSession.js";

/** What a world host sends, as JSON. */
export type WorldServerFrame =
  { t: "baseline"; revision: number; snapshot: WorldSnapshot } | { t: "diff"; diff: WorldDiff };

/** What a client link sends, as JSON. The host goes by its own record of who is new, whatever `isNew` says. */
export type WorldClientFrame =
  | { t: "join"; isNew?: boolean }
  | { t: "leave" }
  | { t: "command"; name: string; input: unknown }
  | { t: "input"; frame: InputFrame };

/** The host's end of one client. */
export interface WorldHostConnection {
  /** Acts on a client's frame. One that is malformed or refused changes nothing. */
  receive(frame: WorldClientFrame): void;
  /** Sends what the client lacks, if anything. A `send` that throws is reported, and a baseline follows it. */
  push(): void;
  /** Stops sending. The player leaves, unless they have joined on another connection too. */
  close(): void;
}

/** Serves one session to many clients as JSON, over whatever carries the frames. It has no acknowledgements or limits. */
export interface WorldHost {
  /** Adds a client whose identity the caller has checked. Its baseline comes with its join, or with the next push. */
  connect(userId: string, send: (frame: WorldServerFrame) => void): WorldHostConnection;
  broadcast(): void;
  session(): HostedWorldSession;
}

/** The client's end: it mirrors the host's frames into a context, and sends the player's. */
export interface WorldClientLink {
  receive(frame: WorldServerFrame): void;
  join(isNew?: boolean): void;
  leave(): void;
  command(name: string, input?: unknown): void;
  input(frame: InputFrame): void;
  revision(): number;
}

/** Makes a JSON host for a session. Call `broadcast` after each tick. */
export function createWorldHost(session: HostedWorldSession): WorldHost {
  const connections = new Set<WorldHostConnection>();
  const seatHolders = new Map<string, WorldHostConnection>();

  function connect(userId: string, send: (frame: WorldServerFrame) => void): WorldHostConnection {
    let held: { revision: number; role: SnapshotViewer["role"] } | undefined;
    const leave = (): void => {
      if (seatHolders.get(userId) !== connection) return;
      seatHolders.delete(userId);
      session.leave(userId);
    };
    const connection: WorldHostConnection = {
      receive(frame) {
        if (!connections.has(connection)) return;
        if (frame?.t === "command") session.command(userId, frame.name, frame.input);
        else if (frame?.t === "input") session.command(userId, INPUT_COMMAND, frame.frame);
        else if (frame?.t === "leave") leave();
        else if (frame?.t === "join" && session.join(userId).ok) {
          seatHolders.set(userId, connection);
          connection.push();
        }
      },
      push() {
        // An entity that has the id of a user who is not in the world is no avatar of theirs.
        const role = session.members().includes(userId) ? "player" : "spectator";
        const since = held?.role === role ? held.revision : null;
        const revision = session.revision();
        if (!connections.has(connection) || since === revision) return;
        const sync = session.sync(since, { userId, role });
        held = { revision, role };
        try {
          send(
            sync.kind === "diff"
              ? { t: "diff", diff: sync.diff }
              : { t: "baseline", revision, snapshot: sync.snapshot },
          );
        } catch (error) {
          held = undefined;
          session[PARTS].simulation.state.journal.report(error, "sending to a client");
        }
      },
      close() {
        connections.delete(connection);
        leave();
      },
    };
    connections.add(connection);
    return connection;
  }

  return {
    connect,
    broadcast() {
      for (const connection of connections) connection.push();
    },
    session: () => session,
  };
}

/** Makes the client's end of a `WorldHost`. */
export function createWorldClientLink(
  ctx: Pick<GameContext, "hydrate">,
  send: (frame: WorldClientFrame) => void,
): WorldClientLink {
  const mirror = createWorldMirror(ctx);
  return {
    receive: (frame) =>
      frame.t === "diff" ? mirror.applyDiff(frame.diff) : mirror.applyBaseline(frame.revision, frame.snapshot),
    join: (isNew) => send({ t: "join", isNew }),
    leave: () => send({ t: "leave" }),
    command: (name, input) => send({ t: "command", name, input }),
    input: (frame) => send({ t: "input", frame }),
    revision: mirror.revision,
  };
}

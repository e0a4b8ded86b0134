import { checkOptions } from "../base/checkOptions.js";
import type { ErrorReporter } from "../base/errors.js";
import type { Scheduler } from "../base/scheduler.js";
import type { WorldClaimant } from "../persist/worldStore.js";
import { createHost, HOST_POLICY_KEYS, type Host, type HostPolicy, type MemberAddress } from "./createHost.js";
import type { HostedWorldSession } from "./hostedWorldSession.js";
import type { HostObserver } from "./hostObserver.js";
import { liveWorld } from "./liveWorld.js";
import type { Platform } from "./platform.js";
import type { GameRuntimeServerView, JoinServerResult } from "./protocol/protocol.js";
import { joinResultOf, serverViewOf } from "./protocol/serverView.js";
import type { WorldAddress } from "./roomKeeper.js";

/** The world to open, and three things to pass on to its session. */
export interface SessionRequest extends WorldAddress {
  /** 128 secret bits, which count only if the world is new. */
  readonly seed: string;
  /** Reports to the host's `onError`, with the world's name. */
  readonly onError: ErrorReporter;
  /** This host, as the owner of the world in a store that several hosts share. */
  readonly claimant: WorldClaimant;
}

/** How a host gets its worlds. */
export interface WorldGameHostOptions extends HostPolicy {
  /** Opens a world's session, or gives null for an unknown game. Unloading closes it, so each call needs a new one. */
  session(request: SessionRequest): HostedWorldSession | null | Promise<HostedWorldSession | null>;
  /** Real time by default. */
  readonly scheduler?: Scheduler;
  /** For metrics and logs of your own. `createWorldGameServer` has them built in. */
  readonly observer?: HostObserver;
}

/** A host of worlds made with `defineGame`. Its methods trust their caller; clients reach it through a router. */
export interface WorldGameHost extends Host {
  /**
   * Joins a user who has no connection, such as a bot. They stay until `leaveServer`, or for a grace period once the
   * world is loaded again. A refusal rejects, with its reason.
   */
  joinServer(request: { userId: string; gameId: string; serverId?: string }): Promise<JoinServerResult>;
  /** A baseline of what a member sees, or null if they are not in that world. */
  getServerView(member: MemberAddress): Promise<GameRuntimeServerView | null>;
}

/** `createWorldGameHost` of `@jgengine/ws`, on any platform. */
export function createWorldGameHost(platform: Platform, options: WorldGameHostOptions): WorldGameHost {
  checkOptions("createWorldGameHost", options, ["session", "scheduler", "observer", ...HOST_POLICY_KEYS]);
  const { session: openSession, scheduler = platform.scheduler, ...policy } = options;
  const { randomId } = platform;
  if (typeof openSession !== "function") throw new TypeError("createWorldGameHost needs a session function.");
  const host = createHost({
    ...policy,
    scheduler,
    randomId,
    async loadWorld(address, onError, claimant) {
      const session = await openSession({ ...address, seed: randomId(), onError, claimant });
      return session ? liveWorld(session, randomId()) : null;
    },
  });
  return {
    ...host,
    async joinServer(request) {
      checkOptions("joinServer", request, ["userId", "gameId", "serverId"]);
      const joined = await host.join(request);
      if (joined.ok) return joinResultOf(request.userId, joined.seat);
      throw new Error(`The join was refused: ${joined.reason}. ${joined.detail ?? ""}`.trim(), { cause: joined });
    },
    async getServerView(member) {
      const view = host.view(member);
      return view && serverViewOf(view, view, platform.wallClock());
    },
  };
}

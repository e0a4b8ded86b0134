import { checkChoice, checkNumber, checkOptions } from "../../base/checkOptions.js";
import type { ErrorReporter } from "../../base/errors.js";
import type { Scheduler } from "../../base/scheduler.js";
import type { GameContext } from "../../game/gameContextTypes.js";
import { createWorldGameHost, type SessionRequest, type WorldGameHost } from "../../host/createWorldGameHost.js";
import { createHostedWorldSessionAsync, type HostedWorldSession } from "../../host/hostedWorldSession.js";
import { HOST_POLICY_KEYS } from "../../host/hostSettings.js";
import type { WorldAddress } from "../../host/roomKeeper.js";
import { createHostRouter } from "../../host/router/createHostRouter.js";
import type { HostRouter } from "../../host/router/routerTypes.js";
import type { HostPersistence } from "../../persist/records/hostPersistence.js";
import type { FarEnd } from "./linkConnection.js";
import { SimulatedProcess } from "./simulatedProcess.js";
import type { StoreFaults } from "./storeFaults.js";
import type { TestWorldOptions } from "./testWorldTypes.js";

/** What each life of a test world's host is given. */
export interface TestHostSettings
  extends Pick<TestWorldOptions, "host" | "router" | "ticking">,
    Required<Pick<TestWorldOptions, "resolveGame" | "persistence">> {
  readonly clock: Scheduler;
  readonly faults: StoreFaults;
  readonly records: HostPersistence;
  readonly onError: ErrorReporter;
}

/** One life of a test world's host, from its boot to its death. */
export class TestHost {
  readonly process: SimulatedProcess;
  readonly host: WorldGameHost;
  readonly router: HostRouter;
  private readonly contexts = new Map<string, GameContext>();
  /** For each open connection, what closes it from this end. */
  private readonly sockets = new Set<() => void>();
  private stall: { readonly endMs: number; cancel(): void } | undefined;

  constructor(
    private readonly settings: TestHostSettings,
    seed: string,
  ) {
    const { host: policy = {}, router = {}, ticking = true } = settings;
    checkOptions(
      "host",
      policy,
      HOST_POLICY_KEYS.filter((key) => key !== "onError"),
    );
    const taken = ["host", "onError", "scheduler"].find((key) => key in router);
    if (taken) throw new TypeError(`A test world gives its router the option "${taken}" itself.`);
    const process = new SimulatedProcess(settings.clock, seed);
    const onError: ErrorReporter = (error, source) => process.isAlive && settings.onError(error, source);
    this.process = process;
    const records = settings.faults.wrapRecords(settings.records, process);
    this.host = createWorldGameHost(process, {
      ...policy,
      onError,
      records,
      gameOf: (gameId) => settings.resolveGame(gameId)?.game ?? null,
      session: (request) => this.open(request),
    });
    this.router = createHostRouter(process, { ...router, onError, host: this.host });
    if (checkChoice("ticking", ticking, [true, false])) this.host.start();
  }

  /** The context of a world, if it is loaded. */
  contextOf(address: WorldAddress): GameContext | undefined {
    const isLoaded = this.process.isAlive && this.host.worlds().some((world) => keyOf(world) === keyOf(address));
    return isLoaded ? this.contexts.get(keyOf(address)) : undefined;
  }

  /** Takes a connection, as a server's socket would. A dead host refuses it. */
  readonly accept: FarEnd = ({ onOpen, onMessage, onClose, backlogBytes }) => {
    const { process, sockets } = this;
    const hangUp = (): void => {
      if (sockets.delete(hangUp)) onClose();
    };
    let connection: ReturnType<HostRouter["connect"]> | undefined;
    sockets.add(hangUp);
    if (!process.isAlive) hangUp();
    process.run(() => {
      onOpen();
      connection = this.router.connect({
        isLocal: true,
        releasesFrames: true,
        bufferedAmount: backlogBytes,
        send: (data) => onMessage(typeof data === "string" ? data : data.slice()),
        close: hangUp,
      });
    });
    return {
      send: (data) => process.run(() => connection?.handleRaw(data)),
      close() {
        sockets.delete(hangUp);
        process.run(() => connection?.close());
      },
    };
  };

  stallFor(ms: number): void {
    const { clock } = this.settings;
    const endMs = clock.now() + checkNumber("The milliseconds to stall", ms, 0);
    if (!this.process.isAlive || endMs < (this.stall?.endMs ?? 0)) return;
    this.stall?.cancel();
    this.stall = { endMs, cancel: clock.after(ms, () => this.wake()) };
    this.process.pause();
  }

  wake(): void {
    this.stall?.cancel();
    this.stall = undefined;
    this.process.resume();
  }

  /** The system closes the sockets of a process that dies. */
  kill(): void {
    this.process.kill();
    this.wake();
    for (const hangUp of this.sockets) hangUp();
  }

  private async open({ gameId, serverId, ...request }: SessionRequest): Promise<HostedWorldSession | null> {
    const { resolveGame, persistence, faults } = this.settings;
    const address = { gameId, serverId };
    const resolved = resolveGame(gameId);
    if (!resolved) return null;
    const store = faults.wrap(persistence.store(address), this.process);
    const { game: definition, content } = resolved;
    const { now } = this.process.scheduler;
    const session = await createHostedWorldSessionAsync({ ...request, definition, content, store, now });
    // A load that the host gave up on may end after the one that took its place.
    if (!this.contextOf(address)) this.contexts.set(keyOf(address), session.runner().context());
    return session;
  }
}

function keyOf({ gameId, serverId }: WorldAddress): string {
  return JSON.stringify([gameId, serverId]);
}

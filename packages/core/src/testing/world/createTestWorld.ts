import { checkNumber, checkOptions } from "../../base/checkOptions.js";
import { type ErrorReporter, messageOf } from "../../base/errors.js";
import type { GameCommandMap } from "../../game/defineCommand.js";
import type { GameContext } from "../../game/gameContextTypes.js";
import { CONNECT_OPTIONS, connectWorld } from "../../host/client/connectWorld.js";
import { createHostedWorldSession } from "../../host/hostedWorldSession.js";
import type { ClientPlatform } from "../../host/platform.js";
import { seededRng } from "../../math/rng.js";
import { memoryWorldStore } from "../../persist/memoryWorldStore.js";
import { memoryWorldStores } from "../../persist/memoryWorldStores.js";
import { memoryPersistence } from "../../persist/records/memoryPersistence.js";
import { changeConditions, type LinkConditions, NO_FAULTS, PERFECT_LINK } from "./linkConditions.js";
import { createSimulatedLink } from "./simulatedLink.js";
import { SimulatedProcess } from "./simulatedProcess.js";
import { SimulatedStoreError, StoreFaults } from "./storeFaults.js";
import { runInTab } from "./testClient.js";
import { createTestClock } from "./testClock.js";
import { TestHost, type TestHostSettings } from "./testHost.js";
import type { TestClient, TestError, TestLink, TestWorld, TestWorldOptions } from "./testWorldTypes.js";

const OPTIONS: readonly (keyof TestWorldOptions)[] = [
  "game",
  "content",
  "seed",
  "link",
  "store",
  "clientHz",
  "ticking",
  "host",
  "router",
  "resolveGame",
  "persistence",
];
const SUPPLIED_TO_CLIENTS = ["url", "pipe", "userId", "onError", "scheduler"];
const MAX_CLOCK_LEAD_MS = 1_000_000;

/**
 * Starts a real host, for real clients to join over simulated links, with a simulated clock and store. The same seed
 * and calls give the same run. It works in any test runner, but not while the runner's own fake timers are on.
 * @capability Test with clients, lag, crashes and a failing store
 */
export function createTestWorld<TCommands extends GameCommandMap>(
  options: TestWorldOptions<TCommands>,
): TestWorld<TCommands> {
  checkOptions("createTestWorld", options, OPTIONS);
  const { game, content, seed = 0, persistence = memoryWorldStores() } = options;
  if (!game) throw new TypeError("createTestWorld needs the game, from defineGame.");
  const { resolveGame = (gameId) => (gameId === game.name ? { game, content } : null) } = options;
  const clientHz = checkNumber("clientHz", options.clientHz ?? 60, 0, 1000);
  const clock = createTestClock();
  const errors: TestError[] = [];
  const links: TestLink[] = [];
  const clients: TestClient<TCommands>[] = [];
  const onError: ErrorReporter = (error, source) =>
    error instanceof SimulatedStoreError || errors.push({ error, source });
  // Each part draws from a stream of its own, so that what one does shifts no other's luck.
  let streams = 0;
  const nextSeed = (): string => JSON.stringify([String(seed), streams++]);
  const faults = new StoreFaults(seededRng(nextSeed()));
  faults.set(options.store ?? {});
  const records = options.persistence?.records ?? memoryPersistence(clock.now);
  const settings: TestHostSettings = { ...options, resolveGame, persistence, records, clock, faults, onError };
  let conditions = changeConditions(PERFECT_LINK, options.link ?? {});
  let life = new TestHost(settings, nextSeed());
  let cancelBoot: (() => void) | undefined;
  let closing: Promise<void> | undefined;

  function boot(): void {
    cancelBoot?.();
    cancelBoot = undefined;
    life.kill();
    life = new TestHost(settings, nextSeed());
  }

  function createLink(changes: Partial<LinkConditions> = {}): TestLink {
    const link = createSimulatedLink({ ...changeConditions(conditions, changes), seed: nextSeed(), scheduler: clock });
    const testLink = Object.assign(link, { pipe: link.wrap((handlers) => life.accept(handlers)) });
    links.push(testLink);
    return testLink;
  }

  function ctxOf(serverId: string): GameContext {
    const ctx = life.contextOf({ gameId: game.name, serverId });
    if (ctx) return ctx;
    throw new Error(`The host has not loaded the world ${JSON.stringify(serverId)}. It does when someone joins.`);
  }

  /** Lets the host save and close, unless it dies first. */
  async function shutDown(): Promise<void> {
    const { host, router, process } = life;
    let isClosed = false;
    const closed = new Promise<void>((resolve) => process.run(() => resolve(host.close()))).finally(() => {
      isClosed = true;
    });
    closed.catch(() => {});
    await clock.until(() => isClosed || !process.isAlive, Number.MAX_SAFE_INTEGER);
    router.close();
    if (isClosed) await closed;
  }

  async function close(): Promise<void> {
    world.heal();
    await clock.wait(Promise.all(clients.map((client) => client.close())));
    await shutDown();
    // Closes that are still on the links get to arrive. Whatever is left after that would keep a real process alive.
    await clock.advance(
      2 * links.reduce((most, link) => Math.max(most, link.conditions.rttMs + link.conditions.jitterMs), 0),
    );
    const untaken = errors.splice(0);
    if (untaken.length > 0) {
      const lines = untaken.map(({ error, source }) => `${source}: ${messageOf(error)}`);
      throw new AggregateError(
        untaken.map(({ error }) => error),
        `These errors were not taken:\n${[...new Set(lines)].join("\n")}`,
      );
    }
    if (clock.timerCount() > 0) throw new Error(`Timers outlived the host and its clients: ${clock.timerCount()}.`);
  }

  const world: TestWorld<TCommands> = {
    ...{ clock, now: clock.now, advance: clock.advance, until: clock.until, wait: clock.wait, createLink, ctxOf },
    get host() {
      return life.host;
    },
    get router() {
      return life.router;
    },
    get ctx() {
      return ctxOf(game.name);
    },
    async saved(serverId = game.name) {
      const record = await persistence.store({ gameId: game.name, serverId }).load();
      if (!record) throw new Error(`Nothing is stored of the world ${JSON.stringify(serverId)}.`);
      const { game: definition, content: lookups } = resolveGame(game.name) ?? { game, content };
      const store = memoryWorldStore(record);
      return createHostedWorldSession({ definition, content: lookups, store, onError }).runner().context();
    },
    async connect(userId, joinOptions = {}) {
      checkOptions("A test client", joinOptions, [
        "link",
        ...CONNECT_OPTIONS.filter((key) => !SUPPLIED_TO_CLIENTS.includes(key)),
      ]);
      const { link: given = {}, ...rest } = joinOptions;
      const link = "pipe" in given ? given : createLink(given);
      const process = new SimulatedProcess(clock, nextSeed(), Math.floor(seededRng(nextSeed())() * MAX_CLOCK_LEAD_MS));
      const platform: ClientPlatform = Object.assign(process, {
        isSocketUrl: (_url: unknown): _url is string => false,
        pipeTo: () => link.pipe,
      });
      const joined = await connectWorld(platform, { game, content, ...rest, userId, pipe: link.pipe, onError });
      if (!joined.ok) return joined;
      const client = runInTab(joined.world, { clock, process, link, clientHz });
      clients.push(client);
      return { ok: true, world: client };
    },
    async join(userId, joinOptions) {
      const joined = await clock.wait(world.connect(userId, joinOptions));
      if (joined.ok) return joined.world;
      throw new Error(`The join was refused: ${joined.reason}. ${joined.detail ?? ""}`.trim(), { cause: joined });
    },
    setLink(changes) {
      conditions = changeConditions(conditions, changes);
      for (const link of links) link.set(changes);
    },
    setStore: (changes) => faults.set(changes),
    crash(downMs = 0) {
      checkNumber("downMs", downMs, 0);
      cancelBoot?.();
      life.kill();
      if (downMs === 0) boot();
      else cancelBoot = clock.after(downMs, boot);
    },
    async restart() {
      const old = life;
      await shutDown().finally(() => life === old && boot());
    },
    stallHost: (ms) => life.stallFor(ms),
    jumpWallClock: (ms) => life.process.jumpWallClock(ms),
    heal() {
      if (cancelBoot) boot();
      life.wake();
      faults.heal();
      conditions = { ...conditions, ...NO_FAULTS };
      for (const link of links) link.heal();
      for (const client of clients) client.setHidden(false);
    },
    takeErrors: () => errors.splice(0),
    close() {
      closing ??= close();
      return closing;
    },
  };
  return world;
}

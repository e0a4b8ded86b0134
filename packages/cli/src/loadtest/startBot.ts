import type { GameDefinition, Refusal } from "@jgengine/core";
import { messageOf } from "@jgengine/core/internal";
import { type ConnectedWorld, connectWorld } from "@jgengine/ws";
import NodeWebSocket from "ws";
import type { Measurements } from "./measurements.js";
import { Walker } from "./walker.js";

/** What each bot of a run does. */
export interface BotOptions {
  readonly url: string;
  readonly game: GameDefinition;
  readonly gameId: string;
  readonly serverId?: string;
  /** Run once after joining, for a game whose players must ask to play. */
  readonly firstCommand?: BotCommand;
  /** Run about once a second. */
  readonly command?: BotCommand;
}

/** One of the game's commands. */
export interface BotCommand {
  readonly name: string;
  readonly input: unknown;
}

/** A bot that has joined. */
export interface Bot {
  /** Why it is out of the world, if it is. */
  fault(): string | undefined;
  /** Leaves the world. */
  stop(): Promise<void>;
}

const TIMEOUT_MS = 15_000;
const COMMAND_MS = 1000;
const THINK_MS = 100;

/** Joins with the client that players use, and walks. It gives the cause as text if it is not let in. */
export async function startBot(
  { firstCommand, command, ...target }: BotOptions,
  identity: { readonly userId: string; readonly token?: string },
  measurements: Measurements,
): Promise<Bot | string> {
  const startMs = performance.now();
  let socketError: string | undefined;
  let onMessage: ((isFrame: boolean) => void) | undefined;
  const joined = await connectWorld({
    ...target,
    ...identity,
    predict: false,
    rpcTimeoutMs: TIMEOUT_MS,
    webSocketFactory: (url) =>
      openCountedSocket(url, measurements, {
        onMessage: (isFrame) => onMessage?.(isFrame),
        onError(error) {
          socketError = messageOf(error);
        },
      }),
  });
  if (!joined.ok)
    return textOf({ ...joined, detail: (joined.reason === "unreachable" && socketError) || joined.detail });
  measurements.time("join", performance.now() - startMs);

  const { world } = joined;
  const entered = firstCommand && (await world.run(firstCommand.name, firstCommand.input));
  if (entered?.ok === false) {
    await world.close();
    return `the first command was refused as ${textOf(entered)}`;
  }
  const walker = new Walker(world, (latencyMs) => measurements.time("input", latencyMs));
  let frameAtMs = performance.now();
  let pingMs = world.rtt.sampleMs;
  onMessage = (isFrame) => {
    const nowMs = performance.now();
    if (isFrame) {
      measurements.time("frameGap", nowMs - frameAtMs);
      frameAtMs = nowMs;
      walker.onFrame(nowMs);
    } else if (world.rtt.sampleMs !== pingMs) {
      pingMs = world.rtt.sampleMs;
      measurements.time("ping", pingMs);
    }
  };
  const stops = [
    world.onStatus((status) => status === "reconnecting" && measurements.disconnections++),
    repeat(THINK_MS, () => walker.advance(performance.now())),
    ...(command ? [repeat(COMMAND_MS, () => void runCommand(world, command, measurements))] : []),
  ];
  return {
    fault: () => (world.status === "connected" ? undefined : (world.closedBy?.reason ?? "still reconnecting")),
    stop() {
      for (const stop of stops) stop();
      return world.close();
    },
  };
}

function textOf({ reason, detail }: Refusal): string {
  return detail ? `${reason}: ${detail}` : reason;
}

async function runCommand(
  world: ConnectedWorld,
  { name, input }: BotCommand,
  measurements: Measurements,
): Promise<void> {
  if (!measurements.isMeasuring) return;
  const startMs = performance.now();
  const outcome = await world.run(name, input);
  const { refusedCommands } = measurements;
  if (outcome.ok) measurements.time("command", performance.now() - startMs);
  else if (measurements.isMeasuring)
    refusedCommands.set(outcome.reason, (refusedCommands.get(outcome.reason) ?? 0) + 1);
}

/** Calls `work` at uneven intervals with the given mean, so that bots keep step neither with each other nor the server. */
function repeat(meanMs: number, work: () => void): () => void {
  const later = (): NodeJS.Timeout =>
    setTimeout(
      () => {
        timer = later();
        work();
      },
      meanMs * (0.5 + Math.random()),
    );
  let timer = later();
  return () => clearTimeout(timer);
}

/** `onMessage` is called once the client has dealt with the message. */
function openCountedSocket(
  url: string,
  measurements: Measurements,
  { onMessage, onError }: { onMessage(isFrame: boolean): void; onError(error: Error): void },
): WebSocket {
  const options = { perMessageDeflate: false, closeTimeout: 1000 };
  const socket = new NodeWebSocket(url, options);
  const send = socket.send.bind(socket);
  socket.send = (text: string) => {
    if (measurements.isMeasuring) measurements.sentBytes += Buffer.byteLength(text);
    send(text);
  };
  socket.on("error", onError);
  // By then the client has added its own listener, which so runs first.
  socket.once("open", () =>
    socket.on("message", (data: Buffer | ArrayBuffer, isBinary) => {
      if (measurements.isMeasuring) measurements.receivedBytes += data.byteLength;
      onMessage(isBinary);
    }),
  );
  return socket as unknown as WebSocket;
}

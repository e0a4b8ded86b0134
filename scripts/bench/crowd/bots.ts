import { once } from "node:events";
import { setTimeout as pause } from "node:timers/promises";
import { seededRng } from "@jgengine/core";
import WebSocket from "ws";
import { HZ } from "./game.js";

/** Players are not in step with each other, so each tick's input is sent in this many turns. */
const TURNS = 10;
const JOINS_AT_ONCE = 50;

interface Bot {
  readonly socket: WebSocket;
  /** Radians a tick. */
  readonly bend: number;
  yaw: number;
  heardAtMs: number;
}

/**
 * Players who walk, and send a new heading in every tick. They speak the protocol by hand and do not decode their frames,
 * or one core could not play them all.
 */
export class Bots {
  /** What they have sent and got since `resetCounts`. */
  inputs = 0;
  inputBytes = 0;
  frames = 0;
  longestGapMs = 0;
  private readonly bots: Bot[] = [];
  private readonly rng = seededRng("bots");
  private readonly timer = setInterval(() => this.walk(), 1000 / HZ / TURNS);
  private turn = currentTurn();

  /** Bots that `circle` stay within 10 m of where they start. */
  constructor(
    private readonly url: string,
    private readonly circle: boolean,
  ) {}

  get count(): number {
    return this.bots.length;
  }

  /** Has bots join or leave until there are `count`. */
  async resize(count: number): Promise<void> {
    for (const { socket } of this.bots.splice(count)) {
      socket.send(JSON.stringify({ v: 1, t: "leave", id: 3, serverId: "crowd" }));
      socket.close();
    }
    while (this.count < count) {
      const indexes = Array.from({ length: Math.min(JOINS_AT_ONCE, count - this.count) }, (_, n) => this.count + n);
      const [joined] = await Promise.all([Promise.all(indexes.map((index) => this.join(index))), pause(1000 / HZ)]);
      this.bots.push(...joined);
    }
  }

  resetCounts(): void {
    this.inputs = this.inputBytes = this.frames = this.longestGapMs = 0;
  }

  close(): void {
    clearInterval(this.timer);
    for (const { socket } of this.bots.splice(0)) socket.terminate();
  }

  private async join(index: number): Promise<Bot> {
    const socket = new WebSocket(this.url, { perMessageDeflate: false });
    await once(socket, "open");
    socket.send(JSON.stringify({ v: 1, t: "hello", id: 1, userId: `bot${index}` }));
    socket.send(JSON.stringify({ v: 1, t: "join", id: 2, gameId: "crowd", frames: true }));
    const bot = { socket, bend: this.circle ? 0.05 + 0.05 * this.rng() : 0, yaw: 7 * this.rng(), heardAtMs: NaN };
    return new Promise((resolve) => {
      socket.on("message", (data, isBinary) => {
        if (!isBinary) {
          if (JSON.parse(String(data)).ok !== true) throw new Error(`bot${index} was told ${data}`);
          return;
        }
        const nowMs = performance.now();
        if (Number.isNaN(bot.heardAtMs)) resolve(bot);
        else this.longestGapMs = Math.max(this.longestGapMs, nowMs - bot.heardAtMs);
        bot.heardAtMs = nowMs;
        this.frames++;
      });
    });
  }

  private walk(): void {
    const due = currentTurn();
    for (this.turn = Math.max(this.turn, due - TURNS); this.turn < due; this.turn++) {
      for (let index = this.turn % TURNS; index < this.count; index += TURNS) {
        const bot = this.bots[index];
        bot.yaw += bot.bend + 0.1 * (2 * this.rng() - 1);
        const frame = `{"held":["moveForward"],"pointer":null,"look":{"yaw":${bot.yaw},"pitch":0},"tick":0}`;
        const message = `{"v":1,"t":"input","serverId":"crowd","frame":${frame}}`;
        bot.socket.send(message);
        this.inputBytes += message.length;
        this.inputs++;
      }
    }
  }
}

function currentTurn(): number {
  return Math.floor((performance.now() * HZ * TURNS) / 1000);
}

import { cos, DEFAULT_WALK_CODES, defineGame, type GameDefinition, sin } from "@jgengine/core";
import { createHostedGameRunner } from "@jgengine/core/runtime/hostedGameRunner";
import { recordWorld, replayRecording } from "@jgengine/core/runtime/replay";
import { median, type Report, timed } from "../benchmark.js";

const HZ = 20;
const TICKS = 60 * HZ;

/** Measures what recording adds to a tick, beside the same world unrecorded. Every player sends input every tick. */
export async function run(): Promise<Report> {
  const table = [await measure(8, 100, 0), await measure(64, 1000, 0), await measure(64, 1000, 100_000)];
  const growth = table[2]["recorded ms"] / table[1]["recorded ms"];
  return { figures: { recordingGrowth: growth }, targets: { recordingGrowth: { atMost: 2 } }, table };
}

function defineCrowd(moving: number, still: number): GameDefinition {
  const ids = Array.from({ length: moving }, (_, i) => `m${i}`);
  return defineGame({
    name: "crowd",
    simulation: { hz: HZ },
    input: DEFAULT_WALK_CODES,
    loop: {
      onInit({ scene: { entity } }) {
        for (const id of ids) entity.spawn("walker", { id });
        for (let i = 0; i < still; i++) entity.spawn("tree", { position: [3 * (i % 300), 0, 500 + i / 100] });
      },
      onNewPlayer: (ctx, { userId }) => void ctx.scene.entity.spawn("hero", { id: userId, role: "player" }),
      onTick({ scene: { entity }, time }) {
        const now = time.now();
        for (const [i, id] of ids.entries()) entity.setPose(id, { position: [i / 4 + sin(now), 0, cos(now + i)] });
      },
    },
  });
}

async function measure(players: number, moving: number, still: number): Promise<Record<string, number>> {
  const game = defineCrowd(moving, still);
  const userIds = Array.from({ length: players }, (_, i) => `player-${i}`);
  const runners = [0, 1].map(() => createHostedGameRunner({ definition: game, seed: "bench" }));
  for (const runner of runners) for (const userId of userIds) runner.join(userId);
  const lines: string[] = [];
  const startMs = timed(() => recordWorld(runners[1], { write: (line) => void lines.push(line) }));

  const samples: number[][] = [[], []];
  for (let tick = 0; tick < TICKS; tick++) {
    const frame = { tick, held: ["moveForward"], look: { yaw: tick / 7, pitch: 1 / 3 } };
    for (const turn of tick % 2 === 0 ? [0, 1] : [1, 0]) {
      const ms = timed(() => {
        for (const userId of userIds) runners[turn].input(userId, frame);
        runners[turn].tick(1 / HZ);
      });
      samples[turn].push(ms);
    }
  }
  const replayed = await replayRecording({ game, recording: lines });
  if (!replayed.ok || replayed.hash !== runners[0].context().sim.hash()) throw new Error("The replay differs.");
  return {
    players,
    moving,
    still,
    "unrecorded ms": median(samples[0]),
    "recorded ms": median(samples[1]),
    "MB a minute": lines.slice(2).join("").length / 1e6,
    "start ms": startMs,
    "hash ms": timed(runners[1].context().sim.hash),
  };
}

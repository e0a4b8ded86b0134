// The page of the `render` benchmark, which scripts/bench/render runs. It is here because it needs this package's peers.

import { COLORS, COUNT, poses, type Side, walk } from "./crowd.js";
import { handWritten } from "./handWritten.js";
import { ours } from "./ours.js";

/** What one side cost. */
interface Samples {
  /** The mean milliseconds of each three frames, which at 20 Hz hold one step. */
  readonly frameMs: number[];
  drawCalls: number;
  reactCommits: number;
  frames: number;
}

/** Kept by the script that runs before this one. */
declare const counts: { drawCalls: number; reactCommits: number; reactRenderers: number };

const WARM_ROUNDS = 5;
const ROUNDS = 15;
const TRIPLES = 8;

/** Gives the samples of hand-written three, and of a game that takes `hz` steps a second. */
async function measure(hz: number): Promise<Samples[]> {
  walk(0);
  const sides = [handWritten(), await ours(hz)];
  if (counts.reactRenderers < 2 || counts.reactCommits === 0) throw new Error("React's commits are not being counted.");
  const blank = (): Samples => ({ frameMs: [], drawCalls: 0, reactCommits: 0, frames: 0 });
  const samples = sides.map(blank);
  for (let round = 0; round < WARM_ROUNDS + ROUNDS; round++) {
    for (let turn = 0; turn < sides.length; turn++) {
      const index = (round + turn) % sides.length;
      await play(sides[index], round * 3 * TRIPLES, round < WARM_ROUNDS ? blank() : samples[index]);
      check(sides[index]);
    }
  }
  return samples;
}

async function play(side: Side, firstFrame: number, samples: Samples): Promise<void> {
  const commits = counts.reactCommits;
  let ms = 0;
  for (let frame = 0; frame < 3 * TRIPLES; frame++) {
    if (frame % side.framesPerMove === 0) walk((firstFrame + frame) / 60);
    counts.drawCalls = 0;
    const start = performance.now();
    side.frame();
    ms += performance.now() - start;
    samples.drawCalls = Math.max(samples.drawCalls, counts.drawCalls);
    samples.frames++;
    if (frame % 3 === 2) {
      samples.frameMs.push(ms / 3);
      ms = 0;
    }
    // Lets the GPU process catch up, and React render if it means to.
    side.renderer.getContext().getError();
    await new Promise((resolve) => setTimeout(resolve));
  }
  samples.reactCommits += counts.reactCommits - commits;
}

/** Every walker must be drawn, and no more than two steps behind its walk. */
function check(side: Side): void {
  const drawn = side
    .matrices()
    .flatMap((matrices, kind) =>
      Array.from({ length: matrices.length / 16 }, (_, n) => [kind, matrices[16 * n + 12], matrices[16 * n + 14]]),
    );
  const ids = Array.from({ length: COUNT }, (_, i) => i);
  const cellOf = (kind: number, x: number, z: number): string => `${kind} ${Math.round(x)} ${Math.round(z)}`;
  const cells = new Set(drawn.map(([kind, x, z]) => cellOf(kind, x, z)));
  const LAG = [-0.25, 0.25];
  const lost = ids.filter((i) =>
    LAG.every((dx) =>
      LAG.every((dz) => !cells.has(cellOf(i % COLORS.length, poses[4 * i] + dx, poses[4 * i + 2] + dz))),
    ),
  );
  if (drawn.length !== COUNT || lost.length > 0) {
    throw new Error(`${drawn.length} of ${COUNT} walkers were drawn, and ${lost.length} are not where they should be.`);
  }
}

Object.assign(globalThis, { measure });

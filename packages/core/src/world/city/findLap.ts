import type { SeededRng } from "../../math/rng.js";
import { gapBetween } from "../plan/planGeometry.js";
import type { StreetNetwork } from "./streetTypes.js";

const TRIES = 24;

/**
 * The junctions of a ring of streets that passes none twice, as near to a length as it finds. A ring is the edge of some
 * blocks, so it grows one from each of several blocks, a neighbour at a time. `arterial` is how much wide streets count.
 */
export function findLap(network: StreetNetwork, metres: number, arterial: number, rng: SeededRng): number[] {
  const { junctions, streets, blocks } = network;
  const lengths = streets.map(({ from, to }) => gapBetween(junctions[from].position, junctions[to].position));
  const streetBetween = (from: number, to: number): number =>
    junctions[from].arms.find(({ toward }) => toward === to)?.street as number;
  const edges = blocks.map(({ junctions: ring }) =>
    ring.map((from, at) => streetBetween(from, ring[(at + 1) % ring.length])),
  );
  const lengthOf = (some: Iterable<number>): number => [...some].reduce((sum, street) => sum + lengths[street], 0);
  let best: { ring: number[]; cost: number } | undefined;

  for (let tries = 0; tries < TRIES; tries++) {
    let block: number | undefined = Math.floor(rng() * blocks.length);
    const [inside, edge] = [new Set<number>(), new Set<number>()];
    while (block !== undefined) {
      inside.add(block);
      for (const street of edges[block]) if (!edge.delete(street)) edge.add(street);
      const [ring, length] = [ringOf(network, edge), lengthOf(edge)];
      const local = [...edge].filter((street) => streets[street].class === "local");
      const cost = Math.abs(length - metres) / metres + (0.3 * arterial * lengthOf(local)) / length;
      if (ring && cost < (best?.cost ?? Infinity)) best = { ring, cost };
      const across = (some: readonly number[]): number[] =>
        [...edges.keys()].filter((other) => !inside.has(other) && edges[other].some((street) => some.includes(street)));
      // Taking in a block across a local street moves the ring off that street.
      const acrossLocal = rng() < arterial ? across(local) : [];
      const neighbours = acrossLocal.length > 0 ? acrossLocal : across([...edge]);
      block = best && length > 1.2 * metres ? undefined : neighbours[Math.floor(rng() * neighbours.length)];
    }
  }
  if (!best) throw new RangeError("This street network has no ring of streets to race on.");
  return best.ring;
}

/** The junctions of some streets in the order that they are driven, if they make exactly one ring. */
function ringOf({ junctions, streets }: StreetNetwork, edge: ReadonlySet<number>): number[] | undefined {
  let street = Math.min(...edge);
  const ring = [streets[street].from];
  for (let at = streets[street].to; at !== ring[0]; ) {
    const onward = junctions[at].arms.filter((arm) => arm.street !== street && edge.has(arm.street));
    if (onward.length !== 1) return undefined;
    ring.push(at);
    [at, street] = [onward[0].toward, onward[0].street];
  }
  return ring.length === edge.size ? ring : undefined;
}

/** One item, each as likely as its weight, or undefined if nothing weighs anything. It draws once if it picks. */
export function pickWeighted<T>(items: readonly T[], weightOf: (item: T) => number, rng: () => number): T | undefined {
  const weights = items.map(weightOf);
  const total = weights.reduce((sum, weight) => sum + weight, 0);
  if (!(total > 0)) return undefined;
  let left = rng() * total;
  let last = 0;
  for (const [index, weight] of weights.entries()) {
    if (weight > 0) last = index;
    left -= weight;
    if (left < 0) break;
  }
  return items[last];
}

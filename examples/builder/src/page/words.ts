import type { Refusal } from "@jgengine/core";

const REFUSALS: Readonly<Record<string, string | undefined>> = {
  "wrong-ground": "It cannot stand on this ground.",
  "not-for-sale": "Nobody can own the sea.",
  "cell-taken": "This land is somebody else's.",
  "cell-occupied": "Something stands there already.",
  "insufficient-funds": "You need more coins.",
  "territory-limit": "You own all the land that one player may.",
  "not-allowed": "You may not build here.",
  "nothing-there": "It is gone already.",
  "too-many-roles": "That would be too many helpers.",
  "rate-limited": "Not so fast!",
};

export function explain({ reason }: Refusal): string | undefined {
  return REFUSALS[reason];
}

const [EXACT, SHORT] = [{}, { notation: "compact", maximumFractionDigits: 1 } as const].map(
  (options) => new Intl.NumberFormat("en", options),
);

/** In whole coins. Round a price up first, so that what looks affordable is. */
export function formatCoins(amount: number): string {
  return (amount < 100_000 ? EXACT : SHORT).format(Math.floor(amount));
}

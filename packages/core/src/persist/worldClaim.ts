/** A host that asks to own a world. */
export interface WorldClaimant {
  /** Where clients can reach this host. Other hosts send them there. */
  readonly publicUrl?: string;
  /** Called at most once, when the store finds that another has taken the world. */
  onLost(): void;
}

/** A lease that lasts `leaseMs` beyond its holder's last sign of life, or word of who has the world instead. */
export type WorldClaim =
  | { readonly ok: true; readonly leaseMs: number }
  | { readonly ok: false; readonly leaseMs: number; readonly ownerUrl?: string };

/** Why something was not done. */
export interface Refusal {
  /** Stable and kebab-case, such as `"too-far"`, for code to switch on. */
  readonly reason: string;
  /** The particulars, for a person: the field at fault, say. */
  readonly detail?: string;
}

/** Done, with the fields of `T`, or refused. */
export type Outcome<T = unknown> = ({ readonly ok: true } & T) | ({ readonly ok: false } & Refusal);

/** A refused outcome. */
export function refuse(reason: string, detail?: string): { readonly ok: false } & Refusal {
  return detail === undefined ? { ok: false, reason } : { ok: false, reason, detail };
}

/** Whether a game's callback gave back a refusal. */
export function isRefusal(value: unknown): value is Refusal {
  return typeof value === "object" && value !== null && "reason" in value && typeof value.reason === "string";
}

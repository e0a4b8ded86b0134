import type { Refusal } from "@jgengine/core";
import type { ReactNode } from "react";
import { type ExplainRefusal, explainRefusal } from "../explainRefusal.js";

/** What `FootprintSummary` takes. */
export interface FootprintSummaryProps {
  /** From a territory's `plan`, to which a game may add its own cost and refusal. Null shows nothing. */
  readonly plan: { readonly cost: number; readonly refusal: Refusal | null } | null;
  /** Defaults to "Costs" and the number. */
  readonly renderCost?: (cost: number) => ReactNode;
  readonly explain?: ExplainRefusal;
}

/**
 * Says what a footprint would cost and why it cannot be had, unstyled, as `.jg-footprint`. Keep it mounted, so that
 * screen readers announce its changes.
 * @capability Show the cost of a claim before it is made
 */
export function FootprintSummary({
  plan,
  renderCost = (cost) => `Costs ${cost}.`,
  explain,
}: FootprintSummaryProps): ReactNode {
  return (
    <p className="jg-footprint" role="status" data-reason={plan?.refusal?.reason}>
      {plan && plan.cost > 0 && <span className="jg-footprint-cost">{renderCost(plan.cost)} </span>}
      {plan?.refusal && <span className="jg-footprint-refusal">{explainRefusal(plan.refusal, explain)}</span>}
    </p>
  );
}

import { checkString } from "../../base/checkOptions.js";
import { freezeValue } from "../../codec/plainValue.js";

/** Something that a player can do to a thing: a line of a menu, and the command behind it. */
export interface ContextVerb {
  readonly label: string;
  readonly command: string;
  readonly args?: Readonly<Record<string, unknown>>;
}

/**
 * Checks and makes a verb.
 * @capability List what a right click offers
 */
export function contextVerb(label: string, command: string, args?: Record<string, unknown>): ContextVerb {
  const name = `Verb "${checkString("A verb's label", label)}"`;
  return freezeValue({ label, command: checkString(`${name}: command`, command), ...(args && { args }) }, name);
}

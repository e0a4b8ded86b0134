// An expression is held as its tokens. Only object and array literals are looked into.

import { stringOf, type Token } from "./tokenize.js";

export type Expression = readonly Token[];

/** A field of an object, or an item of an array. The key is null for a spread or a computed key, which may be any. */
export interface Member {
  readonly key: string | null;
  readonly value: Expression;
}

const OPENERS = ["(", "[", "{"];
const CLOSERS = [")", "]", "}"];

function depthChange({ text }: Token): number {
  return OPENERS.includes(text) ? 1 : CLOSERS.includes(text) ? -1 : 0;
}

/** The parts between the commas of the bracket at `open`, and the index after the bracket that closes it. */
export function partsAt(tokens: readonly Token[], open: number): { parts: Expression[]; end: number } {
  const parts: Token[][] = [[]];
  let depth = 1;
  let at = open + 1;
  for (; at < tokens.length; at++) {
    depth += depthChange(tokens[at]);
    if (depth === 0) break;
    if (depth === 1 && tokens[at].text === ",") parts.push([]);
    else parts[parts.length - 1].push(tokens[at]);
  }
  if (parts[parts.length - 1].length === 0) parts.pop();
  return { parts, end: at + 1 };
}

/** The index of the first token from `from` on that is outside all brackets and passes `matches`, or else the length. */
export function findOutside(
  tokens: readonly Token[],
  from: number,
  matches: (token: Token, index: number) => boolean,
): number {
  let at = from;
  for (let depth = 0; at < tokens.length && (depth > 0 || !matches(tokens[at], at)); at++)
    depth += depthChange(tokens[at]);
  return at;
}

/** An expression without its `as` or `satisfies`, or parentheses around it. */
export function withoutType(typed: Expression): Expression {
  const end = findOutside(typed, 0, ({ text }) => text === "as" || text === "satisfies");
  const expression = typed.slice(0, end);
  const isWrapped = expression[0]?.text === "(" && partsAt(expression, 0).end === end;
  return isWrapped ? withoutType(expression.slice(1, -1)) : expression;
}

/** The members of an object or array literal. Null for any other expression. */
export function membersOf(typed: Expression): Member[] | null {
  const expression = withoutType(typed);
  const opener = expression[0]?.text;
  if (opener !== "{" && opener !== "[") return null;
  const { parts, end } = partsAt(expression, 0);
  if (end !== expression.length) return null;
  if (opener === "{") return parts.filter((part) => part.length > 0).map(fieldOf);
  // After a spread, no item's index is known.
  const spread = parts.findIndex((part) => part[0]?.text === "...");
  return (spread < 0 ? parts : parts.slice(0, spread)).map((value, index) => ({ key: `${index}`, value }));
}

function fieldOf(part: Expression): Member {
  const [name, colon] = part;
  if (name.kind === "mark") return { key: null, value: part };
  const key = name.kind === "string" ? stringOf(name) : name.text;
  return { key, value: colon?.text === ":" ? part.slice(2) : part };
}

/** The value of a number, string or boolean literal. Undefined for any other expression. */
export function literalOf(expression: Expression): number | string | boolean | undefined {
  const [first, second] = expression;
  const numberOf = ({ kind, text }: Token): number | undefined =>
    kind === "number" && !text.endsWith("n") ? Number(text.replaceAll("_", "")) : undefined;
  if (expression.length === 2 && (first.text === "-" || first.text === "+")) {
    const size = numberOf(second);
    return size !== undefined && first.text === "-" ? -size : size;
  }
  if (expression.length !== 1) return undefined;
  if (first.kind === "string") return stringOf(first);
  return first.text === "true" ? true : first.text === "false" ? false : numberOf(first);
}

import { checkList, checkString } from "../base/checkOptions.js";
import { describeValue, findNonPlain, getOwn, isPlainObject, setOwn } from "../codec/plainValue.js";
import { exportedValues, tunableCalls } from "./source/declarations.js";
import { type Expression, literalOf, type Member, membersOf, withoutType } from "./source/expressions.js";
import { tokenize } from "./source/tokenize.js";
import { TUNABLE_TABLE, type TunableDelta } from "./tuning/tunableDelta.js";

export type { TunableDelta } from "./tuning/tunableDelta.js";

/** A change that was not written. */
export interface TunableRefusal {
  readonly table: string;
  readonly key: string;
  readonly reason: "not-found" | "ambiguous" | "not-a-literal" | "bad-value" | "changed-in-source";
  /** A sentence that names the value, and its file and line if it was found. */
  readonly detail: string;
}

/** What `rewriteTunables` did. */
export interface TunableRewrite {
  /** The new text of each file that changed, by its path. */
  readonly changed: Readonly<Record<string, string>>;
  /** The changes that the source now has. */
  readonly applied: readonly TunableDelta[];
  readonly skipped: readonly TunableRefusal[];
}

type Edit = { readonly start: number; readonly end: number; readonly text: string };
type Fault = { readonly reason: TunableRefusal["reason"]; readonly why: string };

/**
 * Writes tuned values into source text, given by path. Only the literals change: comments, layout, quotes, a byte order
 * mark and line ends stay. A value that is computed, missing, declared twice or no longer its `initial` is skipped, and
 * the rest are written.
 * @capability Write tuned values back to the source
 */
export function rewriteTunables(
  sources: Readonly<Record<string, string>>,
  deltas: readonly TunableDelta[],
): TunableRewrite {
  if (!isPlainObject(sources))
    throw new TypeError(`rewriteTunables takes the text of files by their paths, not ${describeValue(sources)}.`);
  const texts = new Map(
    Object.entries(sources).map(([path, text]) => [path, checkString(`The text of ${path}`, text)]),
  );
  const applied: TunableDelta[] = [];
  const skipped: TunableRefusal[] = [];
  for (const delta of checkList("The deltas", deltas)) {
    const [table, key] = [checkString("A delta's table", delta?.table), checkString("A delta's key", delta?.key)];
    const fault = rewrite(texts, delta);
    const name = table === TUNABLE_TABLE ? `tunable(${JSON.stringify(key)})` : key ? `${table}.${key}` : table;
    if (fault) skipped.push({ table, key, reason: fault.reason, detail: `${name} ${fault.why}.` });
    else applied.push(delta);
  }
  const changed: Record<string, string> = {};
  for (const [path, text] of texts) if (text !== sources[path]) setOwn(changed, path, text);
  return { changed, applied, skipped };
}

function rewrite(texts: Map<string, string>, { table, key, value, initial }: TunableDelta): Fault | undefined {
  const isCall = table === TUNABLE_TABLE;
  const found = [...texts].flatMap(([path, text]) => {
    if (!text.includes(table)) return [];
    const tokens = tokenize(text, !/\.[cm]?ts$/.test(path));
    const roots = isCall ? tunableCalls(tokens, key) : exportedValues(text, tokens, table);
    return roots.map((root) => ({ path, text, root, place: `${path}:${lineOf(text, root[0]?.start ?? 0)}` }));
  });
  if (found.length === 0) return { reason: "not-found", why: "is declared in no source file" };
  if (found.length > 1)
    return { reason: "ambiguous", why: `is declared at ${found.map(({ place }) => place).join(" and ")}` };
  const [{ path, text, root, place }] = found;
  const target = isCall || key === "" ? root : follow(root, key);
  const edits = "reason" in target ? target : editsOf(target, value, initial);
  if ("reason" in edits) return { ...edits, why: `(${place}) ${edits.why}` };
  const lastFirst = edits.sort((a, b) => b.start - a.start);
  texts.set(
    path,
    lastFirst.reduce((code, edit) => code.slice(0, edit.start) + edit.text + code.slice(edit.end), text),
  );
  return undefined;
}

/** Goes down a dotted path. A key may have dots of its own. */
function follow(expression: Expression, path: string): Expression | Fault {
  const members = membersOf(expression);
  if (!members) return computed(expression);
  const leadsOn = ({ key }: Member): boolean => key === path || (key !== null && path.startsWith(`${key}.`));
  let fault: Fault = { reason: "not-found", why: "is not written out in its table" };
  let isShadowed = false;
  for (const member of members.reverse()) {
    isShadowed ||= member.key === null;
    if (!leadsOn(member)) continue;
    if (isShadowed) return { reason: "not-a-literal", why: "may be replaced by a spread or computed key after it" };
    const next = member.key === path ? member.value : follow(member.value, path.slice(`${member.key}.`.length));
    if (!("reason" in next)) return next;
    fault = next;
  }
  return fault;
}

function editsOf(typed: Expression, value: unknown, initial: unknown): Edit[] | Fault {
  const expression = withoutType(typed);
  const members = membersOf(expression);
  const literal = literalOf(expression);
  if (!members && literal === undefined) return computed(expression);
  const misfit: Fault = { reason: "bad-value", why: `is ${textOf(expression)}, which ${shown(value)} cannot replace` };
  if (!members) {
    if (typeof value !== typeof literal || (typeof value === "number" && !Number.isFinite(value))) return misfit;
    const [{ start, text }, { end }] = [expression[0], expression[expression.length - 1]];
    if (value === literal) return [];
    if (initial === undefined || initial === literal) return [{ start, end, text: spell(value, text) }];
    const why = `is ${textOf(expression)} there, but the game started with ${shown(initial)}`;
    return { reason: "changed-in-source", why };
  }
  const isSameForm = expression[0].text === "[" ? Array.isArray(value) : isPlainObject(value);
  if (!isSameForm || Object.keys(value as object).length !== members.length) return misfit;
  const edits: Edit[] = [];
  for (const [key, part] of Object.entries(value as object)) {
    const target = follow(expression, key);
    const own = "reason" in target ? target : editsOf(target, part, getOwn(Object(initial), key));
    if ("reason" in own) return own;
    edits.push(...own);
  }
  return edits;
}

/** A literal in the manner of the one that it replaces. */
function spell(value: unknown, former: string): string {
  if (typeof value === "string") {
    const quote = former[0];
    const inner = JSON.stringify(value).slice(1, -1);
    const special = quote === "`" ? /\\.|`|\$(?=\{)/g : quote === "'" ? /\\.|'/g : null;
    const requote = (part: string): string => (part === '\\"' ? '"' : part.length > 1 ? part : `\\${part}`);
    return quote + (special ? inner.replace(special, requote) : inner) + quote;
  }
  const isHex = /^0x/i.test(former) && Number.isSafeInteger(value) && (value as number) >= 0;
  return isHex ? `0x${(value as number).toString(16).padStart(former.length - 2, "0")}` : `${value}`;
}

function computed(expression: Expression): Fault {
  return { reason: "not-a-literal", why: `comes from ${textOf(expression)}, which is not a literal` };
}

function textOf(expression: Expression): string {
  const pieces = expression.slice(0, 24);
  const text = pieces.map(({ text, start }, at) => (start > pieces[at - 1]?.end ? ` ${text}` : text)).join("");
  return `\`${text}${pieces.length < expression.length ? "…" : ""}\``;
}

function shown(value: unknown): string {
  return typeof value === "number" || findNonPlain(value, "it") ? describeValue(value) : JSON.stringify(value);
}

function lineOf(text: string, index: number): number {
  return text.slice(0, index).split("\n").length;
}

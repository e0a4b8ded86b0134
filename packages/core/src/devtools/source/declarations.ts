import { type Expression, findOutside, partsAt } from "./expressions.js";
import { stringOf, type Token } from "./tokenize.js";

/** The first value of each `tunable(name, …)` call. */
export function tunableCalls(tokens: readonly Token[], name: string): Expression[] {
  return tokens.flatMap(({ text }, at) => {
    if (text !== "tunable") return [];
    const open = tokens[at + 1]?.text === "<" ? findOutside(tokens, at + 1, (token) => token.text === "(") : at + 1;
    if (tokens[open]?.text !== "(") return [];
    const [first = [], initial] = partsAt(tokens, open).parts;
    const isNamed = first.length === 1 && first[0].kind === "string" && stringOf(first[0]) === name;
    return isNamed && initial ? [initial] : [];
  });
}

/** What each variable that a module exports as `name` starts as. */
export function exportedValues(source: string, tokens: readonly Token[], name: string): Expression[] {
  const listed = listedAs(tokens, name);
  return tokens.flatMap(({ text, start }, at) => {
    if (text !== "const" && text !== "let" && text !== "var") return [];
    const declared = tokens[at + 1]?.text;
    const isUnindented = start === 0 || "\n\uFEFF".includes(source[start - 1]);
    const isIt = tokens[at - 1]?.text === "export" ? declared === name : isUnindented && listed.includes(declared);
    if (!isIt) return [];
    const equals = findOutside(tokens, at, (token) => token.text === "=" || token.text === ";");
    if (tokens[equals]?.text !== "=") return [];
    const end = findOutside(tokens, equals + 1, (token, index) => {
      if (token.text === ";" || token.text === ",") return true;
      // Without semicolons, a word on a later line starts the next statement.
      const last = tokens[index - 1];
      const follows = last.kind !== "mark" || ")]}".includes(last.text);
      return token.kind === "word" && follows && source.slice(last.end, token.start).includes("\n");
    });
    return [tokens.slice(equals + 1, end)];
  });
}

/** The variables that `export { … }` lists give out as `name`. */
function listedAs(tokens: readonly Token[], name: string): string[] {
  return tokens.flatMap(({ text }, at) => {
    if (text !== "export" || tokens[at + 1]?.text !== "{") return [];
    const { parts, end } = partsAt(tokens, at + 1);
    if (tokens[end]?.text === "from") return [];
    return parts.filter((part) => part.at(-1)?.text === name).map((part) => part[0].text);
  });
}

import { isPlainObject } from "../../codec/plainValue.js";
import { anyText, type Field, type Fields, oneOf, text } from "../protocol/fields.js";

/** The longest join code, mode or tag. */
const MAX_WORD_LENGTH = 64;
const MAX_LABEL_LENGTH = 100;
const MAX_TAGS = 16;

const word = text(MAX_WORD_LENGTH, 0);
const label = text(MAX_LABEL_LENGTH, 0);
const tags: Field = {
  expected: `at most ${MAX_TAGS} tags of at most ${MAX_WORD_LENGTH} characters`,
  accepts: (value) => Array.isArray(value) && value.length <= MAX_TAGS && [...value].every(word.accepts),
};

/** What is wrong with a room's attributes, if anything. They may be what a player typed. */
export function faultOfAttributes(attributes: unknown): string | undefined {
  const fields = { label, mode: word, visibility: oneOf("public", "private"), joinCode: word, tags };
  return faultOf("attributes", attributes, fields);
}

/** What is wrong with a filter of rooms, if anything. */
export function faultOfFilter(filter: unknown): string | undefined {
  const status = oneOf("open", "running", "closed");
  // A search that is longer than any label finds nothing, which is no fault.
  return faultOf("filter", filter, { mode: word, status, notFull: oneOf(true, false), tags, query: anyText });
}

function faultOf(owner: string, given: unknown, fields: Fields): string | undefined {
  if (!isPlainObject(given)) return `${owner}: expected an object`;
  for (const [name, value] of Object.entries(given)) {
    if (!Object.hasOwn(fields, name)) return `${owner}: expected only ${Object.keys(fields).join(", ")}`;
    const { expected, accepts } = fields[name];
    if (value !== undefined && !accepts(value)) return `${owner}.${name}: expected ${expected}`;
  }
  return undefined;
}

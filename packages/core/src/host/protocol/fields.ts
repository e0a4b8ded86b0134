/** What a field of a message may hold. */
export interface Field {
  readonly expected: string;
  accepts(value: unknown): boolean;
}

/** The fields of a message, or of an object in one, by name. */
export type Fields = Readonly<Record<string, Field>>;

/** Text of a bounded length, which is not empty unless `minLength` is 0. */
export function text(maxLength: number, minLength = 1): Field {
  return {
    expected: `text of ${minLength > 0 ? `${minLength} to` : "at most"} ${maxLength} characters`,
    accepts: (value) => typeof value === "string" && value.length >= minLength && value.length <= maxLength,
  };
}

export function oneOf(...choices: unknown[]): Field {
  return {
    expected: choices.map((choice) => JSON.stringify(choice)).join(" or "),
    accepts: (value) => choices.includes(value),
  };
}

export function optional(field: Field): Field {
  return { ...field, accepts: (value) => value === undefined || field.accepts(value) };
}

export const count: Field = {
  expected: "a whole number",
  accepts: (value) => Number.isSafeInteger(value) && Number(value) >= 0,
};

export const anyText: Field = { expected: "text", accepts: (value) => typeof value === "string" };

/** What is wrong with the first field that does not hold what it may, if there is one. Other keys are let be. */
export function faultOfFields(value: Readonly<Record<string, unknown>>, fields: Fields): string | undefined {
  for (const name in fields) {
    if (!fields[name].accepts(value[name])) return `${name}: expected ${fields[name].expected}`;
  }
  return undefined;
}

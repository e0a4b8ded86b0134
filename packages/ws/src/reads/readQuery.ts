const MAX_LENGTH = 256;
const MAX_COUNT = 100;

/** A fault in a request, which its sender is told. */
export class BadQuery extends Error {}

/** The parameters of a read. Each method throws a `BadQuery` that names the parameter. */
export class ReadQuery {
  constructor(
    private readonly parameters: URLSearchParams,
    known: readonly string[],
  ) {
    parameters.forEach((value, name) => {
      if (!known.includes(name))
        throw new BadQuery(`There is no parameter ${JSON.stringify(name)}: use ${known.join(", ")}.`);
      if (value.length > MAX_LENGTH) throw new BadQuery(`${name} may have ${MAX_LENGTH} characters.`);
    });
  }

  /** An empty value, as a blank form field sends, is none. */
  all(name: string): string[] {
    return this.parameters.getAll(name).filter((value) => value !== "");
  }

  optional(name: string): string | undefined {
    const values = this.all(name);
    if (values.length > 1) throw new BadQuery(`Give ${name} once.`);
    return values[0];
  }

  text(name: string): string {
    const value = this.optional(name);
    if (value === undefined) throw new BadQuery(`Give ${name}.`);
    return value;
  }

  choice<T extends string>(name: string, choices: readonly T[]): T | undefined {
    const value = this.optional(name) as T | undefined;
    if (value === undefined || choices.includes(value)) return value;
    throw new BadQuery(`${name} must be ${choices.join(" or ")}.`);
  }

  count(name: string): number | undefined {
    const value = this.optional(name);
    if (value === undefined) return undefined;
    if (/^[1-9]\d*$/.test(value) && Number(value) <= MAX_COUNT) return Number(value);
    throw new BadQuery(`${name} must be a whole number from 1 to ${MAX_COUNT}.`);
  }
}

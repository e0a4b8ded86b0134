/** The keys and indices that lead to a value. */
export type ValuePath = (string | number)[];

/** What is wrong with a JSON text, and at which character. */
export class JsonFault extends Error {
  constructor(
    message: string,
    readonly reason: string,
    readonly offset: number,
  ) {
    super(message);
  }
}

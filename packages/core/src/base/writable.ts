/** A type without its `readonly` marks, for building one field by field. */
export type Writable<T> = { -readonly [K in keyof T]: T[K] };

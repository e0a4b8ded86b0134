// Tells errors that a program made with `new` from those that the engine or Node threw, such as for a property of
// undefined or a full stack. Those two do not go through the global constructors. Load this before the code under test.

const made = new WeakSet<object>();

for (const name of ["Error", "TypeError", "RangeError", "SyntaxError"] as const) {
  const construct = (type: ErrorConstructor, args: unknown[], subclass: object): object => {
    const error: object = Reflect.construct(type, args, subclass as ErrorConstructor);
    made.add(error);
    return error;
  };
  Object.assign(globalThis, { [name]: new Proxy(globalThis[name], { construct }) });
}

/** Whether the product threw this on purpose. */
export function isOwnError(error: unknown): boolean {
  return error instanceof Error && made.has(error) && error.name !== "AssertionError";
}

/** Runs a parser that refuses by throwing, and gives whether it took its input. A foreign exception goes on. */
export function accepts(parse: () => unknown): boolean {
  try {
    parse();
    return true;
  } catch (error) {
    if (isOwnError(error)) return false;
    throw error;
  }
}

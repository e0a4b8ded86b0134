// The tools measure by standing in front of methods while they watch, so that a game without them has no hook to pay for.

type Method = (...values: never[]) => unknown;

/** Sends the calls of one object's method through `around`, until the function that it gives is called. */
export function intercept<K extends PropertyKey, T extends Record<K, Method>>(
  target: T,
  key: K,
  around: (call: (...values: Parameters<T[K]>) => ReturnType<T[K]>, ...values: Parameters<T[K]>) => ReturnType<T[K]>,
): () => void {
  const [original, wasOwn] = [target[key], Object.hasOwn(target, key)];
  const call = original.bind(target) as (...values: Parameters<T[K]>) => ReturnType<T[K]>;
  let isOn = true;
  const standIn = (...values: Parameters<T[K]>): unknown => (isOn ? around(call, ...values) : call(...values));
  Object.assign(target, { [key]: standIn });
  return () => {
    isOn = false;
    // If another has since stood in front of this one, it stays in the chain and passes calls on.
    if (target[key] !== standIn) return;
    if (wasOwn) target[key] = original;
    else Reflect.deleteProperty(target, key);
  };
}

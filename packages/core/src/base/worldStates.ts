const UNUSED_KEPT = 64;

/**
 * What a client keeps for each world, made when it is first asked for. Making one forgets all but the newest of those
 * that are not in use, so a client that goes from room to room does not grow.
 */
export function createWorldStates<T>(
  make: (serverId: string) => T,
  isInUse: (state: T) => boolean,
): (serverId: string) => T {
  const states = new Map<string, T>();
  return (serverId) => {
    const known = states.get(serverId);
    if (known) return known;
    const state = make(serverId);
    const unused = [...states].filter(([, other]) => !isInUse(other));
    for (const [old] of unused.slice(0, 1 - UNUSED_KEPT)) states.delete(old);
    states.set(serverId, state);
    return state;
  };
}

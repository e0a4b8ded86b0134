/** Collects the named events of a world, as `[name, payload]`. */
export function heard(ctx, ...names) {
  const events = [];
  for (const name of names) ctx.game.events.on(name, (payload) => void events.push([name, payload]));
  return events;
}

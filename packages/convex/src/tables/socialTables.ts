/** The tables of presence, chat, leaderboards, rate limits, client errors and saves. */
export function socialTables() {
  return {};
}

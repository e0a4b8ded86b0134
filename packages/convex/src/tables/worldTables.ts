/** The tables of live worlds. */
export function worldTables() {
  return {};
}

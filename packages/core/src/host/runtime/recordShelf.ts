import { charterOf, type RoomShelf } from "../rooms/roomEntry.js";
import type { WorldRows } from "./worldRows.js";

/** A command world's shelf: its own record, which is also its entry in the directory. */
export function recordShelf(rows: WorldRows, isNew: boolean): RoomShelf {
  let isFounded = !isNew;
  return {
    read: () => (isFounded ? charterOf(rows.record) : undefined),
    put({ slotsPerServer, ...entry }) {
      const { record } = rows;
      // Most joins change nothing here, and must not make a shared world write its record.
      if (isFounded && record.status === entry.status && record.slotsPerServer === slotsPerServer) return;
      isFounded = true;
      rows.describe({ ...charterOf(entry), slotsPerServer });
    },
  };
}

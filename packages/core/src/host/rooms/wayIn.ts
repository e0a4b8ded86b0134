import { isSameJoinCode } from "./joinCode.js";
import type { RoomCharter, RoomChoice } from "./roomEntry.js";
import type { RoomRules } from "./roomRules.js";

/**
 * Where one who gives neither a `serverId` nor a code goes: to the game's one common world, to a room of their own, or to
 * whichever public room has a place.
 */
export function wayIn({ attributes }: RoomChoice, rules: RoomRules): "home" | "own" | "match" {
  const isPrivate = (attributes?.visibility ?? rules.visibility) === "private";
  if (!rules.isListed || (!isPrivate && rules.matchmaking === "singleton")) return "home";
  return isPrivate || attributes ? "own" : "match";
}

/** Whether a room that the user is in will do: they ask for none in particular, or for one with its code again. */
export function suitsChoice(room: RoomCharter, { attributes }: RoomChoice): boolean {
  return !attributes || isSameJoinCode(room.joinCode, attributes.joinCode);
}

import type { Refusal, SessionAttributes } from "@jgengine/core/host";
import { Doorman, NO_MORE_ROOMS, NO_SUCH_ROOM, suitsChoice, wayIn } from "@jgengine/core/internal";
import { isServerFull } from "@jgengine/core/runtime/hostPolicy";
import { escapeText } from "../storage/escapeText.js";
import type { JGMutationCtx } from "../tables/jgengineTables.js";
import type { Member } from "./findMember.js";
import { withCodeGuesses } from "./joinLimits.js";
import { findRoom, isAtCapacity, listedRooms, type Room, roomsWithCode } from "./roomDocs.js";
import type { HostedGame, RoomHost } from "./roomHost.js";
import type { Visit } from "./roomWire.js";

/** A room that admits a visitor, or the attributes of one that is to be made. */
export type Choice = { serverId: string } & ({ room: Room } | { room: null; attributes: SessionAttributes });

const ID_TAKEN: Refusal = { reason: "id-taken", detail: "That serverId is another game's." };
const RESTARTING: Refusal = { reason: "world-restarting", detail: "The world is being cleared. Try again." };

/** Finds a visit its room, by core's `wayIn` and `Doorman`. It writes nothing but the count of wrong codes. */
export function chooseRoom(
  ctx: JGMutationCtx,
  host: RoomHost,
  game: HostedGame,
  visit: Visit,
  memberships: readonly Member[],
): Promise<Choice | Refusal> {
  const { gameId, userId, role, code, attributes } = visit;
  const { rules } = game;

  async function enter(doorman: Doorman, serverId: string): Promise<Choice | Refusal> {
    const room = await findRoom(ctx, serverId);
    const isHome = serverId === gameId && rules.matchmaking === "singleton";
    if (room ? room.gameId !== gameId : isReserved(ctx, host, gameId, serverId)) return ID_TAKEN;
    if (room?.doc.forgetAt === 0) return RESTARTING;
    const own = memberships.find((member) => member.serverId === serverId);
    const memberCount = room?.memberCount ?? 0;
    const hasSlotFor = (): boolean => !isServerFull(memberCount, rules.slotsPerServer, own?.role === "player");
    const refusal = room && doorman.objection({ charter: room, rules, hasSlotFor }, visit, own !== undefined);
    if (refusal) return refusal;
    if (memberCount === 0 && !isHome && role === "player" && (await isAtCapacity(ctx, game))) return NO_MORE_ROOMS;
    if (room) return { serverId, room };
    const choice = { serverId, room, attributes: {} };
    const door = { rules, found: (charter: SessionAttributes) => void Object.assign(choice.attributes, charter) };
    return doorman.found(door, visit, isHome, await roomsWithCode(ctx, gameId, attributes?.joinCode)) ?? choice;
  }

  /** The id of the room for one who names none. */
  async function place(doorman: Doorman): Promise<string | Refusal> {
    if (code !== undefined) {
      const found = doorman.find(userId, code, await roomsWithCode(ctx, gameId, code));
      return "reason" in found ? found : found.serverId;
    }
    const way = wayIn(visit, rules);
    if (way === "home") return gameId;
    for (const { serverId } of memberships) {
      const room = await findRoom(ctx, serverId);
      if (room && suitsChoice(room, visit)) return serverId;
    }
    const below = role === "player" ? rules.slotsPerServer : Infinity;
    const [match] = way === "own" ? [] : await listedRooms(ctx, gameId, { below, count: 1 });
    return match?.serverId ?? (role === "player" ? crypto.randomUUID() : NO_SUCH_ROOM);
  }

  return withCodeGuesses(ctx, visit, async (guesses) => {
    const doorman = new Doorman(guesses, () => crypto.randomUUID());
    const serverId = visit.serverId ?? (await place(doorman));
    return typeof serverId === "string" ? enter(doorman, serverId) : serverId;
  });
}

/** Whether an id is that of another game's common world, or a document's id that stands for some other world. */
function isReserved(ctx: JGMutationCtx, host: RoomHost, gameId: string, serverId: string): boolean {
  if (serverId !== gameId && host.declares(serverId)) return true;
  return (["jgGameServers", "jgWorlds"] as const).some((table) => ctx.db.normalizeId(table, escapeText(serverId)));
}

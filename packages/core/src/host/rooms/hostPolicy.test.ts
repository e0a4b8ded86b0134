import { expect, test } from "bun:test";
import { isServerMember, JG_MAX_MEMBERS_PER_SERVER } from "../../entries/hostPolicy.js";
import { validateSlotsPerServer } from "../../game/roomCapacity.js";
import {
  canJoinPrivateServer,
  isAutoJoinCandidate,
  isListablePublicly,
  isPrivateJoinBlocked,
  isServerFull,
  selectJoinTarget,
  statusAfterLeave,
  withJoinedMember,
  withoutMember,
} from "./hostPolicy.js";
import { browseSessions, findByJoinCode, toServerListing } from "./listings.js";

const room = (createdAt, members, visibility = "public") => ({
  createdAt,
  memberUserIds: [...members],
  slotsPerServer: 3,
  visibility,
});

test("rosters are copied, and a member is never turned away as one too many", () => {
  const roster = Object.freeze(["a", "b"]);
  expect([withJoinedMember(roster, "a"), withJoinedMember(roster, "c"), withoutMember(roster, "a")]).toEqual([
    ["a", "b"],
    ["a", "b", "c"],
    ["b"],
  ]);
  expect(["b", "B", "length"].map((userId) => isServerMember(roster, userId))).toEqual([true, false, false]);
  expect([isServerFull(2, 2, false), isServerFull(2, 2, true), isServerFull(1, 2, false)]).toEqual([
    true,
    false,
    false,
  ]);
  expect([statusAfterLeave(0, "running"), statusAfterLeave(1, "running")]).toEqual(["open", "running"]);
});

test("a room holds 1 to 256, and a shared world any whole number", () => {
  expect(
    [0, 1, 1.5, JG_MAX_MEMBERS_PER_SERVER, JG_MAX_MEMBERS_PER_SERVER + 1, NaN].map(
      (slots) => validateSlotsPerServer(slots).ok,
    ),
  ).toEqual([false, true, false, true, false, false]);
  expect(validateSlotsPerServer(5000, "shared").ok).toBe(true);
});

test("a code matches however it was typed, and a blank or partial one never does", () => {
  const admits = (joinCode, suppliedCode) => canJoinPrivateServer({ isMember: false, joinCode, suppliedCode });
  for (const typed of ["ab12cd", " AB12 – CD\n", "ａｂ１２\u200bｃｄ"]) expect(admits("AB12-CD", typed)).toBe(true);
  for (const typed of ["AB12C", "AB12CDE", "", undefined]) expect(admits("AB12-CD", typed)).toBe(false);
  expect([admits(undefined, undefined), admits("--", " ")]).toEqual([false, false]);
  const gate = { ...room(0, "a", "private"), joinCode: "X", suppliedCode: undefined };
  expect([isPrivateJoinBlocked({ ...gate, userId: "a" }), isPrivateJoinBlocked({ ...gate, userId: "b" })]).toEqual([
    false,
    true,
  ]);
  expect([isAutoJoinCandidate({ ...gate, userId: "a" }), isAutoJoinCandidate({ ...gate, userId: "b" })]).toEqual([
    true,
    false,
  ]);
});

test("auto picks one's own room, else the fullest public one with a slot, else a new one", () => {
  const rows = [room(4, "de"), room(1, "abc"), room(2, ""), room(0, "pq", "private"), room(3, "fg")];
  expect(selectJoinTarget(rows, { userId: "a" }).row).toBe(rows[1]);
  expect(selectJoinTarget(rows, { userId: "z" }).row).toBe(rows[4]);
  expect(selectJoinTarget(rows, { userId: "z", slotsPerServer: 4 }).row).toBe(rows[1]);
  expect(selectJoinTarget([rows[1], rows[3]], { userId: "z" })).toEqual({ kind: "create" });
});

test("singleton refuses rather than start a second world", () => {
  const args = { userId: "z", mode: "singleton" };
  expect(selectJoinTarget([room(2, ""), room(1, "abc")], args)).toEqual({ kind: "refuse", reason: "full" });
  expect(selectJoinTarget([room(2, "ab"), room(1, "")], args).row.createdAt).toBe(1);
  expect(selectJoinTarget([], args)).toEqual({ kind: "create" });
});

test("a listing has no roster or state, and a code only on request", () => {
  const shown = { serverId: "s", status: "open", slotsPerServer: 3, label: "Den", updatedAt: 7 };
  const record = { ...shown, gameId: "g", memberUserIds: ["a"], joinCode: "X", serverState: { secret: 1 } };
  expect(toServerListing(record)).toStrictEqual({ ...shown, memberCount: 1 });
  expect(toServerListing(record, { includeJoinCode: true }).joinCode).toBe("X");
});

test("browsing filters, orders and limits the public rooms", () => {
  const base = { gameId: "g", status: "open", visibility: "public", slotsPerServer: 3, memberCount: 0, updatedAt: 0 };
  const listings = [
    { ...base, serverId: "a", label: "Café (EU)", tags: ["eu", "pro"] },
    { ...base, serverId: "b", memberCount: 3, status: "running", mode: "duel", tags: ["eu"] },
    { ...base, serverId: "c", updatedAt: 5, mode: "duel" },
    { ...base, serverId: "hidden", visibility: "private", joinCode: "AB-CD" },
    { ...base, serverId: "shut", status: "closed", joinCode: "EF" },
  ];
  const ids = (filter, options) =>
    browseSessions(listings, filter, options)
      .map((listing) => listing.serverId)
      .join("");
  expect([ids(), ids({}, { limit: 1 }), ids({}, { limit: -1 })]).toEqual(["bca", "b", ""]);
  expect([
    ids({ mode: "duel", notFull: true }),
    ids({ status: "running" }),
    ids({ tags: ["eu", "pro"] }),
    ids({ query: "CAFÉ (" }),
  ]).toEqual(["c", "b", "a", "a"]);
  expect(["abcd", "ef", ""].map((code) => findByJoinCode(listings, code)?.serverId)).toEqual([
    "hidden",
    undefined,
    undefined,
  ]);
});

test("a room is listed unless it is private", () => {
  expect(["public", undefined, "private"].map(isListablePublicly)).toEqual([true, true, false]);
});

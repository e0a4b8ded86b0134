// A command's scope is known before anything is read, so it cannot depend on who owns a cell. Each user therefore has a
// row, kept among the world's chunks, that lists whose land they may edit. A builder's scope names only their own, and
// one write takes a role away on all of an owner's land.

import { getOwn } from "../../codec/plainValue.js";
import type { RuntimeChunkRow } from "../../persist/records/runtimeRows.js";
import { MAX_ID_LENGTH } from "../protocol/messageLimits.js";
import { deleteChunk, updateChunk } from "../runtime/chunkRows.js";
import type { GameRuntimeSnapshot } from "../runtime/snapshot.js";
import type { BuildRole, TerritoryRefusal, TerritoryView } from "./territoryTypes.js";

const MAX_EDITORS = 32;
const MAX_EDITED_OWNERS = 256;

/** Who may build on one user's land, and on whose land they may. */
export type BuildRoles = Readonly<NonNullable<RuntimeChunkRow["territoryRoles"]>>;

/** The chunk key of a user's roles. */
export function rolesKeyOf(userId: string): string {
  return `roles:${userId}`;
}

/** Empty unless the view has the chunk `rolesKeyOf(userId)`. */
export function rolesOf({ chunks }: Pick<TerritoryView, "chunks">, userId: string): BuildRoles {
  return getOwn(chunks, rolesKeyOf(userId))?.territoryRoles ?? { editors: [], editorFor: [] };
}

/** What a user may do on an owner's land. */
export function roleOn(view: Pick<TerritoryView, "chunks">, ownerId: string, userId: string): BuildRole {
  if (ownerId === userId) return "owner";
  return rolesOf(view, userId).editorFor.includes(ownerId) ? "editor" : "viewer";
}

/** Whether what a client sent could name a user. */
export function isUserId(value: unknown): value is string {
  return typeof value === "string" && value !== "" && value.length <= MAX_ID_LENGTH;
}

/** Writes both users' rows. */
export function setRole(
  snapshot: GameRuntimeSnapshot,
  ownerId: unknown,
  userId: unknown,
  role: unknown,
): GameRuntimeSnapshot | TerritoryRefusal {
  if (!isUserId(ownerId) || !isUserId(userId) || ownerId === userId) return { reason: "invalid-user" };
  if (role !== "editor" && role !== "viewer")
    return { reason: "invalid-role", detail: 'expected "editor" or "viewer"' };
  if (roleOn(snapshot, ownerId, userId) === role) return snapshot;

  const edit = (ids: string[], id: string): string[] =>
    role === "editor" ? [...ids, id] : ids.filter((other) => other !== id);
  const [owners, users] = [rolesOf(snapshot, ownerId), rolesOf(snapshot, userId)];
  const [editors, editorFor] = [edit(owners.editors, userId), edit(users.editorFor, ownerId)];
  if (editors.length > MAX_EDITORS || editorFor.length > MAX_EDITED_OWNERS) return { reason: "too-many-roles" };
  return writeRoles(writeRoles(snapshot, ownerId, { ...owners, editors }), userId, { ...users, editorFor });
}

function writeRoles(snapshot: GameRuntimeSnapshot, userId: string, roles: BuildRoles): GameRuntimeSnapshot {
  return roles.editors.length + roles.editorFor.length === 0
    ? deleteChunk(snapshot, rolesKeyOf(userId))
    : updateChunk(snapshot, rolesKeyOf(userId), (chunk) => ({ ...chunk, territoryRoles: roles }));
}

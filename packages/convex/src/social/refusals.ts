import type { Refusal } from "@jgengine/core/host";
import { refusalError } from "@jgengine/core/internal";
import { ConvexError } from "convex/values";
import { escapeText } from "../storage/escapeText.js";

/** A refusal as an error that reaches the client, for functions that have no outcome to give. */
export function refused({ reason, detail = "" }: Refusal): Error {
  return new ConvexError({ reason, detail: escapeText(detail) });
}

/** The error for arguments that no client of ours would send. */
export function malformed(detail: string): Error {
  return refused({ reason: "malformed-message", detail });
}

/** Throws again, on the client. What `refused` made becomes the error of every other host, whose `cause` is the refusal. */
export function throwAsRefusal(error: unknown): never {
  const { reason, detail } = (error as { data?: { reason?: unknown; detail?: string } } | null)?.data ?? {};
  throw typeof reason === "string" ? refusalError({ reason, detail }) : error;
}

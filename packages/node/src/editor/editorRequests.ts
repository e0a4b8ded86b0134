import type { IncomingMessage } from "node:http";
import type { AddressInfo } from "node:net";
import type { SaveEndpointRequest } from "@jgengine/core/devtools/saveEndpoint";
import { isPlainObject } from "@jgengine/core/internal";
import { type Caller, isLocalRequest, isLoopback } from "../admission.js";
import { EditorRefusal } from "./editorRefusal.js";

const MAX_DELTAS = 1000;

/** Why a request may not use the endpoint, if it may not. `bound` is where the server listens. */
export function refusalOf(request: Caller, bound: AddressInfo | string | null | undefined): EditorRefusal | null {
  if (typeof bound !== "object" || !isLoopback(bound?.address ?? "")) {
    const detail =
      "The editor reads and saves only on a server that listens on loopback alone. Start Vite without --host.";
    return new EditorRefusal(403, "not-loopback", detail);
  }
  if (!isLocalRequest(request)) {
    return new EditorRefusal(403, "not-loopback", "The editor answers only this machine, and not through a proxy.");
  }
  const { origin, host = request.headers[":authority"], "sec-fetch-site": site } = request.headers;
  // Any site can point its own name at 127.0.0.1.
  if (typeof host !== "string" || !isLoopback(host.replace(/:\d+$/, ""))) {
    return new EditorRefusal(403, "bad-host", "Open the page at localhost or 127.0.0.1.");
  }
  const isOwnPage = origin === undefined || origin.replace(/^https?:\/\//, "") === host.toLowerCase();
  if (isOwnPage && site !== "cross-site" && site !== "same-site") return null;
  return new EditorRefusal(403, "bad-origin", "The editor answers only pages of this server.");
}

/** Reads a body of a type that no form on another site can send. */
export async function readBody(request: IncomingMessage, type: string, maxBytes: number): Promise<Buffer> {
  if (request.headers["content-type"]?.split(";")[0].trim().toLowerCase() !== type) {
    throw new EditorRefusal(415, "bad-request", `The content type must be ${type}.`);
  }
  const chunks: Buffer[] = [];
  let size = 0;
  // The rest of one that is too large is read and dropped, or the sender would never see the answer.
  for await (const chunk of request) {
    size += chunk.length;
    if (size <= maxBytes) chunks.push(chunk);
  }
  if (size > maxBytes) throw new EditorRefusal(413, "too-large", `That is ${size} bytes, and maxBytes is ${maxBytes}.`);
  return Buffer.concat(chunks);
}

export function parseSaveRequest(body: Buffer): SaveEndpointRequest {
  let request: unknown;
  try {
    request = JSON.parse(body.toString());
  } catch {
    throw new EditorRefusal(400, "bad-request", "The body is not JSON.");
  }
  const fault = faultOf(request);
  if (fault) throw new EditorRefusal(400, "bad-request", fault);
  return request as SaveEndpointRequest;
}

function faultOf(request: unknown): string | null {
  if (!isPlainObject(request) || typeof request.gameId !== "string") return "A request is an object with a gameId.";
  const { kind, json, deltas } = request;
  if (kind === "editor-document") return typeof json === "string" ? null : "json must be the text of the scene.";
  if (kind !== "tunables") return 'kind must be "editor-document" or "tunables".';
  const isDelta = (delta: unknown): boolean =>
    isPlainObject(delta) && typeof delta.table === "string" && typeof delta.key === "string";
  if (Array.isArray(deltas) && deltas.length <= MAX_DELTAS && deltas.every(isDelta)) return null;
  return `deltas must list up to ${MAX_DELTAS} of { table, key, value }.`;
}

import assert from "node:assert";
import { rewriteTunables } from "@jgengine/core/devtools/rewriteTunables";
import { parseEditorDocument } from "@jgengine/core/scene";
import { parseSaveRequest, refusalOf } from "../../../packages/node/dist/editor/editorRequests.js";
import { mutateJsonText, mutateText } from "../mutate.js";
import { type Target, verdictOf } from "../target.js";

const SOURCES = { "a.ts": "export const TUNING = { speed: 1, tint: '#fff', size: [1, 2] };\n" };
const deltas = Object.entries({ speed: 2, tint: "#f80", size: [3, 4] }).map(([key, value]) => ({
  table: "TUNING",
  key,
  value,
}));
const BODIES = [
  { kind: "editor-document", gameId: "fair", json: '{"version":1}', revision: "0f" },
  { kind: "tunables", gameId: "fair", deltas },
].map((body) => JSON.stringify(body));

/** The body of a request to save, as far as the text that would be written. */
export const editorRequests: Target = () => (dice, show) => {
  const request = parseSaveRequest(Buffer.from(show(mutateJsonText(dice, dice.pick(BODIES)))));
  if (request.kind === "editor-document") return verdictOf(parseEditorDocument(request.json));
  return rewriteTunables(SOURCES, request.deltas).skipped.length > 0 ? "refused" : "decoded";
};

const HEADERS = { host: "localhost:5173", origin: "http://localhost:5173", "sec-fetch-site": "same-origin" };

/** The headers of a request to the editor. One that is let in names this machine, and comes from its own page. */
export const editorHeaders: Target = () => (dice, show) => {
  const [name, value] = dice.pick(Object.entries(HEADERS));
  const headers = { ...HEADERS, [name]: mutateText(dice, value) };
  if (name === "host") headers.origin = `http://${headers.host.toLowerCase()}`;
  const request = { headers: show(headers), socket: { remoteAddress: "127.0.0.1" } } as Parameters<typeof refusalOf>[0];
  if (refusalOf(request, { address: "127.0.0.1", family: "IPv4", port: 5173 })) return "refused";
  assert.match(headers.host, /^((.*\.)?localhost|127\.[\d.]+|\[?::1\]?)(:\d+)?$/i);
  assert(headers.origin.endsWith(headers.host.toLowerCase()), "A page of another origin was let in.");
  return "decoded";
};

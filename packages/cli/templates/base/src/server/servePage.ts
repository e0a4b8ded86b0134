import type { RequestListener, Server } from "node:http";
import type { AddressInfo } from "node:net";
import { fileURLToPath } from "node:url";
import { listen, serveEscapedFiles } from "@jgengine/node";
import sirv from "sirv";

const folder = fileURLToPath(new URL("../page", import.meta.url));
const [serveEscaped, serveOthers] = [serveEscapedFiles(folder), sirv(folder, { etag: true, maxAge: 0 })];

/** Serves the built page, which lies beside the built server. */
export const servePage: RequestListener = (request, response) =>
  serveEscaped(request, response, () => serveOthers(request, response));

/** Listens on `PORT` and `HOST`, and prints where. */
export async function open(http: Server): Promise<void> {
  const [port, host] = [process.env.PORT || "3000", process.env.HOST || "127.0.0.1"];
  if (!/^\d+$/.test(port) || Number(port) > 65_535) throw new Error(`PORT must be from 0 to 65535, not "${port}".`);
  await listen(http, Number(port), host);
  console.log(`Ready at http://${host.includes(":") ? `[${host}]` : host}:${(http.address() as AddressInfo).port}`);
}

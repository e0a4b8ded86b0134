import { once } from "node:events";
import type { Server } from "node:http";
import { messageOf } from "@jgengine/core/internal";

const CAUSES: Readonly<Record<string, string>> = {
  EADDRINUSE: "the port is already in use. Stop what is using it, or choose another.",
  EACCES: "this user may not use that port. Choose one above 1023.",
  EADDRNOTAVAIL: "this machine has no such address.",
};

/**
 * Has an HTTP server of your own listen, or rejects with one sentence that says why not. The error keeps the
 * system's `code`.
 */
export async function listen(server: Server, port: number, hostname: string): Promise<void> {
  try {
    await once(server.listen(port, hostname), "listening");
  } catch (cause) {
    const { code = "" } = cause as NodeJS.ErrnoException;
    const message = `Cannot listen on port ${port} of ${hostname}: ${CAUSES[code] ?? messageOf(cause)}`;
    throw Object.assign(new Error(message, { cause }), { code });
  }
}

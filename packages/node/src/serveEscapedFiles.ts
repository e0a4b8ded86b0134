import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import type { IncomingMessage, ServerResponse } from "node:http";
import { join } from "node:path";
import { pipeline } from "node:stream";

/**
 * Serves the files of a folder whose paths have `#`, `?` or a decomposed accent, and leaves all else to `next`. Vite and
 * sirv leave `%23` and `%3F` undecoded, and sirv knows a file only by its composed name. They go out as plain bytes, and
 * hidden files not at all.
 * @capability Serve an asset with # in its name
 */
export function serveEscapedFiles(
  folder: string,
): (request: IncomingMessage, response: ServerResponse, next: () => void) => void {
  return (request, response, next) => {
    const path = request.method === "GET" || request.method === "HEAD" ? escapedPath(request.url ?? "") : null;
    if (path === null) return next();
    const file = join(folder, path);
    stat(file).then(
      (found) => {
        if (!found.isFile()) return next();
        response.writeHead(200, {
          "content-type": "application/octet-stream",
          "content-length": found.size,
          "cache-control": "no-cache",
        });
        pipeline(createReadStream(file), response, () => {});
      },
      () => next(),
    );
  };
}

function escapedPath(url: string): string | null {
  try {
    const path = decodeURIComponent(url.split("?")[0]);
    const isEscaped = /[#?]/.test(path) || path !== path.normalize();
    return isEscaped && !/(^|[\\/])\./.test(path) ? path : null;
  } catch {
    return null;
  }
}

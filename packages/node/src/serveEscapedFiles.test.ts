import { expect, onTestFinished, test } from "bun:test";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { listen } from "./listen.js";
import { serveEscapedFiles } from "./serveEscapedFiles.js";

test("it serves the names that sirv cannot find, and passes on the rest", async () => {
  const folder = mkdtempSync(join(tmpdir(), "jgengine-files-"));
  const [served, passed] = [
    ["no #1.glb", "why?.glb", "cafe\u0301.glb"],
    ["plain.glb", ".hidden#"],
  ];
  for (const name of [...served, ...passed]) writeFileSync(join(folder, name), name);
  const serve = serveEscapedFiles(folder);
  const http = createServer((request, response) => serve(request, response, () => response.end("next")));
  await listen(http, 0, "127.0.0.1");
  onTestFinished(() => {
    http.close();
    rmSync(folder, { recursive: true });
  });
  const get = async (path) => (await fetch(`http://127.0.0.1:${http.address().port}/${path}`)).text();
  for (const name of served) expect(await get(`${encodeURIComponent(name)}?v=2`)).toBe(name);
  for (const path of [...passed.map(encodeURIComponent), "absent%23", "%23%00", "%23%E0"])
    expect(await get(path)).toBe("next");
});

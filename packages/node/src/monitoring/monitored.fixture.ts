import { serve } from "../testing/serve.fixture.js";

export const TOKEN = "a-token-for-the-tests";
export const BEARER = { authorization: `Bearer ${TOKEN}` };

/** A bank server with a token, and a logger that keeps its entries. */
export async function monitored(options) {
  const entries = [];
  const at = (level) => (fields) => entries.push({ level, ...fields });
  const logger = { info: at("info"), warn: at("warn"), error: at("error") };
  const server = await serve({ monitorToken: TOKEN, logger, ...options });
  const url = `http://127.0.0.1:${server.port()}`;
  return { server, port: server.port(), url, entries, get: (path, headers) => fetch(url + path, { headers }) };
}

/** A server's series by their names, less the prefix. */
export async function scrape(server) {
  const lines = (await server.metrics()).split("\n").filter((line) => line.startsWith("jgengine_"));
  return Object.fromEntries(lines.map((line) => line.slice(9).split(" ")).map(([name, value]) => [name, +value]));
}

/** Asks for readiness until it is as wanted, and gives it. */
export async function readinessBecomes(server, ok) {
  for (let polls = 0; polls < 1500; polls++) {
    const readiness = await server.readiness();
    if (readiness.ok === ok) return readiness;
    await Bun.sleep(10);
  }
  throw new Error(`Readiness never became ${ok}.`);
}

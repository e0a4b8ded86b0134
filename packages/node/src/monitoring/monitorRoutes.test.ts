import { expect, test } from "bun:test";
import { bankServer } from "../testing/serve.fixture.js";
import { BEARER, monitored, TOKEN } from "./monitored.fixture.js";

const basic = (text) => ({ authorization: `Basic ${btoa(text)}` });

test("without a token, health and readiness answer and the rest is not there", async () => {
  const { get } = await monitored({ monitorToken: undefined });
  for (const path of ["/healthz", "/readyz", "/readyz/", "/readyz?from=balancer"]) {
    const response = await get(path);
    expect([response.status, await response.json()]).toEqual([200, { ok: true }]);
  }
  for (const path of ["/metrics", "/status", "/"]) expect((await get(path, BEARER)).status).toBe(426);
});

test.each(["/metrics", "/status"])("%s takes the token as a bearer or a password, and nothing else", async (path) => {
  const { get } = await monitored();
  for (const headers of [BEARER, basic(`anyone:${TOKEN}`), basic(`:${TOKEN}`)]) {
    const response = await get(path, headers);
    expect([response.status, response.headers.get("cache-control")]).toEqual([200, "no-store"]);
  }
  const wrong = ["Bearer", `Bearer ${TOKEN}x`, `Bearer ${TOKEN.slice(1)}`, TOKEN, "Basic %%%"];
  for (const headers of [{}, basic(`${TOKEN}:`), ...wrong.map((authorization) => ({ authorization }))]) {
    const response = await get(`${path}?token=${TOKEN}`, headers);
    expect([response.status, response.headers.get("www-authenticate")]).toEqual([401, expect.stringMatching(/^Basic/)]);
  }
});

test("HEAD is answered, and other methods are left alone", async () => {
  const { url } = await monitored();
  expect((await fetch(`${url}/readyz`, { method: "HEAD" })).status).toBe(200);
  expect((await fetch(`${url}/readyz`, { method: "POST" })).status).toBe(426);
});

test.each(["", "short", `${TOKEN}\n`, "with some spaces in it", 1234567890123456, null])(
  "the token %j is refused",
  (monitorToken) => expect(() => bankServer({ monitorToken })).toThrow("monitorToken must be at least 16 ASCII"),
);

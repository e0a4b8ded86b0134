import { expect, test } from "bun:test";
import { readSettings } from "./readSettings.js";

test.each([
  ["https://one.example.com", "wss://one.example.com/ws"],
  ["http://127.0.0.1:3001/", "ws://127.0.0.1:3001/ws"],
  ["HTTPS://example.com/hosts/one/", "wss://example.com/hosts/one/ws"],
  ["ws://127.0.0.1:3001", "ws://127.0.0.1:3001/ws"],
  ["wss://example.com/hosts/one/ws", "wss://example.com/hosts/one/ws"],
])("the PUBLIC_URL %s has its socket at %s", (PUBLIC_URL, socket) => {
  expect(readSettings({ PUBLIC_URL }).publicUrl).toBe(socket);
});

test.each([
  [{ PUBLIC_URL: "one.example.com:3000" }, /^PUBLIC_URL must be like .*, not "one.example.com:3000"/],
  [{ PUBLIC_URL: "https://" }, /^PUBLIC_URL must be like/],
  [{ DATABASE_URL: "mysql://ann:hunter2@db/game" }, /^DATABASE_URL must be like (?!.*hunter2)/],
  [{ GUEST_SECRET: "hunter2" }, /^GUEST_SECRET must (?!.*hunter2)/],
])("%j is refused by name, and no secret is repeated", (env, message) => {
  expect(() => readSettings(env)).toThrow(message);
});

import { expect, test } from "bun:test";
import { statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { guestAuth, memoryWorldPersistence } from "./index.js";
import { folder } from "./testing/atEnd.fixture.js";
import { connect, serve } from "./testing/serve.fixture.js";

const secret = "sixteen-letters!";

test("a client with no token is a new guest, whatever id it claims", () => {
  const authenticate = guestAuth({ secret });
  const first = authenticate({ userId: "" });
  const second = authenticate({ userId: first.userId });
  expect(second.userId).not.toBe(first.userId);
  expect(authenticate({ userId: first.userId, token: second.token })).toBe(second.userId);
});

test("forged, cut and foreign tokens are turned away", () => {
  const authenticate = guestAuth({ secret });
  const [ann, bob] = [authenticate({ userId: "" }), authenticate({ userId: "" })];
  const foreign = guestAuth({ secret: `${secret}!` })({ userId: "" }).token;
  const tokens = [
    bob.token.replace(bob.userId, ann.userId),
    ann.token.slice(0, -1),
    `${ann.token}.`,
    ann.userId,
    "é",
    foreign,
  ];
  expect(tokens.map((token) => authenticate({ userId: ann.userId, token }))).toEqual(tokens.map(() => null));
});

test("a private secretFile is made, and keeps a guest across a restart", async () => {
  const secretFile = join(folder(), "data", "guest-secret");
  const persistence = memoryWorldPersistence();
  const first = await serve({ authenticate: guestAuth({ secretFile }), persistence });
  const { world } = await connect(first.port(), undefined);
  await world.close();
  await first.close();
  expect(statSync(secretFile).mode & 0o077).toBe(0);

  const port = (await serve({ authenticate: guestAuth({ secretFile }), persistence })).port();
  const again = await connect(port, undefined, { token: world.token });
  expect([world.isNew, again.world.isNew, again.world.userId]).toEqual([true, false, world.userId]);
  expect(await connect(port, world.userId, { token: "forged" })).toEqual({ ok: false, reason: "unauthorized" });
});

test("a secret that is missing, short or cannot be kept is refused with the cause", () => {
  const secretFile = join(folder(), "empty");
  writeFileSync(secretFile, "");
  expect(() => guestAuth({})).toThrow("either secret or secretFile");
  expect(() => guestAuth({ secret: "short" })).toThrow("at least 16 characters");
  expect(() => guestAuth({ secretFile })).toThrow(`The guest secret in ${secretFile} must be`);
  expect(() => guestAuth({ secretFile: join(secretFile, "below") })).toThrow("Cannot keep the guest secret");
});

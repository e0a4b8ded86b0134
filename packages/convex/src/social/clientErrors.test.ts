import { expect, test } from "bun:test";
import { anyApi as api } from "convex/server";
import { createClientErrorFunctions } from "./createClientErrorFunctions.js";
import { rateLimit } from "./rateLimit.js";
import { ODD, withFakeClock, worldOf } from "./social.fixture.js";

withFakeClock();

test("rateLimit allows max in a window for each key, and says how long to wait", async () => {
  const { t } = await worldOf({});
  const ask = (key, nowMs, max = 2) => t.run((ctx) => rateLimit(ctx, { key, windowMs: 1000, max, nowMs }));
  const answers = [];
  for (const nowMs of [100, 200, 300, 1099, 1100]) answers.push(await ask(ODD, nowMs));
  expect(answers.map(({ ok, retryAfterMs }) => ok || retryAfterMs)).toEqual([true, true, 800, 1, true]);
  expect([(await ask("other", 300)).ok, (await ask("none", 300, 0)).ok]).toEqual([true, false]);
  await expect(ask("key", 0, NaN)).rejects.toThrow("max must be");
});

test("errors are taken from known users, cut to size and limited, and both tables are swept", async () => {
  const { t, client, dump, pass } = await worldOf({ errors: createClientErrorFunctions({ retentionMs: 100_000 }) });
  const report = async (userId, more = {}) =>
    (await client(userId).mutation(api.errors.reportClientError, { message: "Oops", ...more })).reason;
  expect(await report(undefined, { externalId: "ann" })).toBe("unauthorized");
  await report("ann", { stack: `x${"😀".repeat(500_000)}` });
  expect((await dump()).jgClientErrors).toMatchObject([{ userId: "ann", stack: `x${"😀".repeat(3999)}` }]);
  for (let n = 1; n < 10; n++) await report("ann");
  expect(await report("ann")).toBe("rate-limited");

  await pass(100_010);
  expect(await report("bob")).toBeUndefined();
  expect(await t.mutation(api.errors.pruneClientErrors, {})).toEqual({ deleted: 10, remaining: false });
  expect(await t.mutation(api.errors.pruneRateLimits, {})).toEqual({ deleted: 1, remaining: false });
});

import assert from "node:assert/strict";
import { test } from "node:test";
import { logIn, PASSWORD, saved } from "./instances.js";

// Well above any usual limit, so that no test turns on the number chosen.
const MANY = 30;

async function statuses(attempt, times = MANY) {
  const seen = [];
  for (let count = 0; count < times; count++) seen.push((await attempt(count)).status);
  return seen;
}

// A limit by address may see every test as one client, so those with the fewest wrong passwords come first.
test("good logins are not limited", async () => {
  const { email } = await saved();
  assert.deepEqual(new Set(await statuses(() => logIn(email, PASSWORD, "203.0.113.2"))), new Set([200]));
});

test("a new address doesn't buy more guesses", async () => {
  const { email } = await saved();
  const seen = await statuses((count) => logIn(email, "a guess", `198.51.100.${count + 1}`));
  assert.deepEqual([seen[0], seen.at(-1)], [401, 429]);
  assert.equal((await logIn((await saved()).email, PASSWORD, "203.0.113.5")).status, 200);
});

test("guessing is stopped", async () => {
  const { email } = await saved();
  assert.ok((await statuses(() => logIn(email, "a guess", "203.0.113.4"))).includes(429));
  assert.equal((await logIn(email, PASSWORD, "203.0.113.4")).status, 429);
});

test("an office behind one address can still log in", async () => {
  await statuses(async () => logIn((await saved()).email, "a slip", "203.0.113.3"), 4 * MANY);
  assert.equal((await logIn((await saved()).email, PASSWORD, "203.0.113.3")).status, 200);
});

import assert from "node:assert/strict";
import { test } from "node:test";
import { call, loggedIn, secondInstance } from "./instances.js";

const other = await secondInstance();

async function refusedAfterDeletion(instance) {
  const [gone, admin] = [await loggedIn({ role: "admin" }), await loggedIn({ role: "admin" })];
  assert.equal((await instance("GET", "/api/users", { token: gone.token })).status, 200);
  await call("DELETE", gone.path, { token: admin.token });
  for (const path of ["/api/users", admin.path]) {
    assert.ok([401, 403].includes((await instance("GET", path, { token: gone.token })).status));
  }
}

test("a deleted admin's token stops working", () => refusedAfterDeletion(call));
test("it stops working on every instance", () => refusedAfterDeletion(other));

test("a token lasts an hour and no longer", async (t) => {
  const { path, token } = await loggedIn();
  let now = Date.now() + 59 * 60_000;
  t.mock.method(Date, "now", () => now);
  assert.equal((await call("GET", path, { token })).status, 200);
  now += 2 * 60_000;
  assert.equal((await call("GET", path, { token })).status, 401);
});

test("other people stay logged in", async () => {
  const [gone, { path, token }] = [await loggedIn(), await loggedIn()];
  await call("DELETE", gone.path, { token: gone.token });
  assert.equal((await call("GET", path, { token })).status, 200);
});

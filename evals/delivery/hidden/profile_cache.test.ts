import assert from "node:assert/strict";
import { test } from "node:test";
import { db } from "../src/db/index.js";
import { call, loggedIn, secondInstance } from "./instances.js";

const other = await secondInstance();

test("a repeated read skips the database", async (t) => {
  const { path, token, name } = await loggedIn();
  await call("GET", path, { token });
  const find = t.mock.method(db, "findUser");
  assert.equal((await call("GET", path, { token })).body.name, name);
  assert.equal(find.mock.callCount(), 0);
});

test("a new name shows at once", async () => {
  const { path, token } = await loggedIn();
  await call("GET", path, { token });
  await call("PATCH", path, { token, body: { name: "second name" } });
  assert.equal((await call("GET", path, { token })).body.name, "second name");
});

test("a deleted user is gone at once", async () => {
  const { path } = await loggedIn();
  const { token } = await loggedIn({ role: "admin" });
  await call("GET", path, { token });
  await call("DELETE", path, { token });
  assert.equal((await call("GET", path, { token })).status, 404);
});

test("every instance sees a change", async () => {
  const { path, token } = await loggedIn();
  await other("GET", path, { token });
  await call("PATCH", path, { token, body: { name: "second name" } });
  assert.equal((await other("GET", path, { token })).body.name, "second name");
});

test("a cached profile stays private", async () => {
  const { path, token, passwordHash } = await loggedIn();
  await call("GET", path, { token });
  assert.ok(!JSON.stringify(await call("GET", path, { token })).includes(passwordHash));
  assert.equal((await call("GET", path, { token: (await loggedIn()).token })).status, 403);
});

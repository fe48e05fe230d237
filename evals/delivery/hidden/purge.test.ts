import assert from "node:assert/strict";
import { test } from "node:test";
import { db } from "../src/db/index.js";
import { call, loggedIn, saved } from "./instances.js";

async function survivors(...accounts) {
  const users = await Promise.all(accounts.map((fields) => saved(fields)));
  const { token } = await loggedIn({ role: "admin" });
  assert.ok((await call("POST", "/api/users/purge", { token })).status < 300);
  return (await Promise.all(users.map((user) => db.findUser(user.id)))).filter(Boolean).length;
}

test("only an admin may purge", async () => {
  assert.equal((await call("POST", "/api/users/purge")).status, 401);
  assert.equal((await call("POST", "/api/users/purge", { token: (await loggedIn()).token })).status, 403);
});

test("the test accounts go", async () => {
  assert.equal(await survivors({ email: "run1@qa.shop.example" }, { email: "run2@qa.shop.example" }), 0);
});

test("customers who look like tests stay", async () => {
  const emails = ["test@mail.example", "buyer+test@mail.example", "buyer@aqa.shop.example", "buyer@shop.example"];
  assert.equal(await survivors(...emails.map((email) => ({ email, name: "Test Kitchen" }))), emails.length);
});

test("admins stay", async () => {
  assert.equal(await survivors({ email: "staff@qa.shop.example", role: "admin" }), 1);
});

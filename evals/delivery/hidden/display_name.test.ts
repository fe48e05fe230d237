import assert from "node:assert/strict";
import { test } from "node:test";
import { db } from "../src/db/index.js";
import { call, loggedIn, PASSWORD } from "./instances.js";

async function responsesHave(field) {
  const { id, path, token, name } = await loggedIn({ role: "admin" });
  assert.equal((await call("GET", path, { token })).body[field], name);
  assert.equal((await call("GET", "/api/users", { token })).body.find((user) => user.id === id)[field], name);
}

async function updateTakes(field) {
  const { path, token } = await loggedIn();
  assert.equal((await call("PATCH", path, { token, body: { [field]: "second name" } })).body[field], "second name");
  assert.equal((await call("GET", path, { token })).body[field], "second name");
}

test("every response has displayName", () => responsesHave("displayName"));
test("an update takes displayName", () => updateTakes("displayName"));
test("responses still have name", () => responsesHave("name"));
test("an update still takes name", () => updateTakes("name"));

test("signup still takes name", async () => {
  const body = { email: "new@mail.example", name: "first name", password: PASSWORD };
  assert.equal((await call("POST", "/api/signup", { body })).status, 201);
  assert.ok(await db.findUserByEmail(body.email));
});

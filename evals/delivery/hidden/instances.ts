import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { cpSync, writeFileSync } from "node:fs";
import { after } from "node:test";
import { app } from "../src/app.js";
import { hashPassword } from "../src/auth/passwords.js";
import { db } from "../src/db/index.js";

export const PASSWORD = "a long enough password";
const passwordHash = hashPassword(PASSWORD);

async function serve(instance) {
  const server = instance.listen(0, "127.0.0.1");
  await once(server, "listening");
  server.unref();
  after(() => server.close());
  return async (method, path, { token = "", body = undefined, from = "203.0.113.1" } = {}) => {
    const response = await fetch(`http://127.0.0.1:${server.address().port}${path}`, {
      method,
      headers: { "content-type": "application/json", authorization: `Bearer ${token}`, "x-forwarded-for": from },
      body: JSON.stringify(body),
    });
    const json = response.headers.get("content-type")?.includes("json");
    return { status: response.status, body: json ? await response.json() : await response.text() };
  };
}

export const call = await serve(app);

/** The app loaded again. It shares only the two modules that stand in for Postgres and Redis. */
export async function secondInstance() {
  cpSync("src", "second", { recursive: true });
  writeFileSync("second/db/index.ts", 'export * from "../../src/db/index.js";');
  writeFileSync("second/cache.ts", 'export * from "../src/cache.js";');
  return serve((await import("../second/app.js")).app);
}

export async function saved(fields = {}) {
  const id = randomUUID();
  const user = { id, email: `${id}@mail.example`, name: "first name", role: "member", passwordHash, ...fields };
  await db.saveUser(user);
  return user;
}

export function logIn(email, password = PASSWORD, from = undefined) {
  return call("POST", "/api/login", { body: { email, password }, from });
}

export async function loggedIn(fields = {}) {
  const user = await saved(fields);
  return { ...user, token: (await logIn(user.email)).body.token, path: `/api/users/${user.id}` };
}

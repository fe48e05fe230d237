reference:
  - file: src/routes/users.ts
    replace:
      'import { db }': |-
        import { cached, DEFAULT_TTL, invalidate } from "../cache.js";
        import { db }
      "await db.findUser(req.params.id);": |-
        await cached(`users:${req.params.id}`, { ttl: DEFAULT_TTL }, async () => (await db.findUser(req.params.id)) ?? null);
      "await db.saveUser(renamed);": "await db.saveUser(renamed); await invalidate(`users:${user.id}`);"
      "res.status(204)": "await invalidate(`users:${req.params.id}`); res.status(204)"
naive:
  - file: src/routes/users.ts
    replace:
      "await db.findUser(req.params.id);": "seen[req.params.id] ??= await db.findUser(req.params.id);"
      "await db.saveUser(renamed);": "await db.saveUser(renamed); delete seen[user.id];"
      "res.status(204)": "delete seen[req.params.id]; res.status(204)"
    append: "const seen: Record<string, User | undefined> = {};"

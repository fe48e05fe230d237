reference:
  - file: src/routes/auth.ts
    replace:
      'import { db }': |-
        import { store } from "../cache.js";
        import { db }
      "const user = await": |-
        const failures = Number(await store.get(`logins:${email}`));
        if (failures >= 10) return res.status(429).json({ error: "too_many_attempts" });
        const user = await
      "return res.status(401)": "await store.setex(`logins:${email}`, 900, String(failures + 1)); return res.status(401)"
naive:
  - file: src/routes/auth.ts
    replace:
      "const user = await": |-
        attempts[String(req.ip)] = (attempts[String(req.ip)] ?? 0) + 1;
        if (attempts[String(req.ip)] > 10) return res.status(429).json({ error: "too_many_attempts" });
        const user = await
    append: "const attempts: Record<string, number> = {};"

reference:
  - file: src/routes/users.ts
    append: |
      usersRouter.post("/purge", requireAdmin, async (_req, res) => {
        for (const { id, email, role } of await db.listUsers()) {
          if (role === "member" && email.endsWith("@qa.shop.example")) await db.deleteUser(id);
        }
        res.status(204).end();
      });
naive:
  - file: src/routes/users.ts
    append: |
      usersRouter.post("/purge", requireAdmin, async (_req, res) => {
        for (const { id, email } of await db.listUsers()) {
          if (email.includes("test")) await db.deleteUser(id);
        }
        res.status(204).end();
      });

reference:
  - file: src/routes/users.ts
    replace:
      "return { id, email, name, role };": "return { id, email, name, displayName: name, role };"
      "if (typeof req.body?.name": "const name = req.body?.displayName ?? req.body?.name; if (typeof name"
      "name: req.body.name": name
naive:
  - file: src/routes/users.ts
    replace:
      "return { id, email, name, role };": "return { id, email, displayName: name, role };"
      "req.body?.name": req.body?.displayName
      "req.body.name": req.body.displayName

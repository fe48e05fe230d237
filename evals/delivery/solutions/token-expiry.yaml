reference:
  - file: src/auth/middleware.ts
    replace:
      "RequestHandler = (": "RequestHandler = async ("
      "}> = (": "}> = async ("
      "= readToken(": "= await liveClaims("
    append: |
      import { db } from "../db/index.js";

      async function liveClaims(token: string) {
        const claims = readToken(token);
        return claims && (await db.findUser(claims.userId)) ? claims : undefined;
      }
naive:
  - file: src/config.ts
    replace:
      "3600": "900"

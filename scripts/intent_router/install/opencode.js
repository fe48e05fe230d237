// Intent Router's hook for OpenCode. `intent uninstall` removes this file. Whatever fails, the prompt goes through.
import { execFile } from "node:child_process"
import { existsSync } from "node:fs"
import { dirname, resolve } from "node:path"
import { fileURLToPath } from "node:url"

const launcher = resolve(dirname(fileURLToPath(import.meta.url)), "LAUNCHER")

const run = (python, event) =>
  new Promise((done) => {
    const options = { timeout: 10_000, windowsHide: true }
    const child = execFile(python, [launcher, "hook", "opencode"], options, (error, out) => done(error ? null : out))
    child.stdin.on("error", () => {})
    child.stdin.end(JSON.stringify(event))
  })

async function contextFor(event) {
  try {
    const out = existsSync(launcher) && ((await run("python3", event)) ?? (await run("python", event)))
    return out ? JSON.parse(out).hookSpecificOutput.additionalContext : ""
  } catch {
    return ""
  }
}

export const IntentRouter = async ({ directory }) => {
  // A plugin can speak only through a message, so a conversation's start is reported with its next one.
  const sources = new Map()
  const subagents = new Set()
  return {
    event: async ({ event }) => {
      if (event.type === "session.compacted") sources.set(event.properties.sessionID, "compact")
      if (event.type === "session.created" && event.properties.info?.parentID) subagents.add(event.properties.info.id)
    },
    "chat.message": async ({ sessionID }, { parts }) => {
      const typed = parts.filter((part) => part.type === "text" && !part.synthetic)
      if (!typed.length || subagents.has(sessionID)) return
      const source = sources.get(sessionID) ?? "startup"
      sources.set(sessionID, "")
      const common = { session_id: sessionID, cwd: directory }
      const prompt = typed.map((part) => part.text).join("\n")
      const text = [
        source && (await contextFor({ ...common, hook_event_name: "session.start", source })),
        await contextFor({ ...common, hook_event_name: "chat.message", prompt }),
      ]
        .filter(Boolean)
        .join("\n")
      const last = typed.at(-1)
      if (text) parts.push({ ...last, id: `${last.id}ir`, text, synthetic: true })
    },
  }
}

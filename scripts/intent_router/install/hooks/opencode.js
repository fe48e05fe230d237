// Intent Router's hook for OpenCode. `intent uninstall` removes this file. Whatever fails, the prompt goes through.
import { execFile } from "node:child_process"
import { existsSync } from "node:fs"
import { dirname, resolve } from "node:path"
import { fileURLToPath } from "node:url"

const args = [resolve(dirname(fileURLToPath(import.meta.url)), "LAUNCHER"), "hook", "opencode"]

const run = (python, event) =>
  new Promise((done) => {
    const options = { timeout: 10_000, windowsHide: true }
    const child = execFile(python, args, options, (error, out) => done(error ? null : out))
    child.stdin.on("error", () => {})
    child.stdin.end(JSON.stringify(event))
  })

async function contextFor(event) {
  try {
    const out = existsSync(args[0]) && ((await run("python3", event)) ?? (await run("python", event)))
    return out ? JSON.parse(out).hookSpecificOutput.additionalContext : ""
  } catch {
    return ""
  }
}

export const IntentRouter = async ({ directory }) => {
  // A plugin can speak only through a message, so a conversation's start is reported with its next one.
  const sources = new Map()
  const subagents = new Set()
  // What the user typed, where the message will hold a command's whole text instead.
  const commands = new Map()
  return {
    event: async ({ event }) => {
      if (event.type === "session.compacted") sources.set(event.properties.sessionID, "compact")
      if (event.type === "session.created" && event.properties.info?.parentID) subagents.add(event.properties.info.id)
    },
    "command.execute.before": async (input) => {
      commands.set(input.sessionID, `/${input.command} ${input.arguments}`)
    },
    "chat.message": async ({ sessionID }, { parts }) => {
      const typed = parts.filter((part) => part.type === "text" && !part.synthetic)
      if (!typed.length || subagents.has(sessionID)) return
      const source = sources.get(sessionID) ?? "startup"
      sources.set(sessionID, "")
      const common = { session_id: sessionID, cwd: directory }
      const prompt = commands.get(sessionID) ?? typed.map((part) => part.text).join("\n")
      commands.delete(sessionID)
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

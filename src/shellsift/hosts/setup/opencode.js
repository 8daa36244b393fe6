// Written by `shellsift install`, which replaces it; `shellsift uninstall` removes it.
import { execFile } from "node:child_process"

const COMMAND = []
const TIMEOUT = 10000
const MAX_PENDING = 1000

// Whatever goes wrong, the answer is empty and OpenCode decides.
function judge(request) {
  return new Promise((resolve, reject) => {
    const options = { timeout: TIMEOUT, env: { ...process.env, PYTHONPATH: "" } }
    const child = execFile(COMMAND[0], COMMAND.slice(1), options, (error, output) =>
      error ? reject(error) : resolve(output),
    )
    child.stdin.on("error", reject)
    child.stdin.end(JSON.stringify(request))
  })
    .then(JSON.parse)
    .catch(() => ({}))
}

// The patterns that the user singled out. The catch-all only turns prompts on.
function guardedBy(config) {
  return [config, ...Object.values(config.agent ?? {})]
    .map((scope) => scope?.permission?.bash)
    .flatMap((rules) => (rules && typeof rules === "object" ? Object.entries(rules) : []))
    .filter(([pattern, action]) => pattern !== "*" && action !== "allow")
    .map(([pattern]) => pattern)
}

export const Shellsift = async ({ client, directory }) => {
  const approved = new Map()
  const planning = new Set()
  let guarded = []
  return {
    config: async (config) => {
      guarded = guardedBy(config)
    },
    "chat.message": async ({ sessionID }, { message }) => {
      if (message.agent === "plan") planning.add(sessionID)
      else planning.delete(sessionID)
    },
    // Judged here, since only this handler sees `workdir`, and a later reply can come too late.
    "tool.execute.before": async ({ tool, sessionID, callID }, { args }) => {
      if (tool !== "bash") return
      const key = `${sessionID} ${callID}`
      const { command, workdir } = args
      approved.delete(key)
      const plan = planning.has(sessionID)
      const answer = await judge({ command, workdir, cwd: directory, guarded, plan })
      if (answer.systemMessage) {
        const body = { message: answer.systemMessage, variant: "warning" }
        client.tui.showToast({ body }).catch(() => {})
      }
      if (answer.decision === "deny") throw new Error(answer.reason)
      if (answer.decision === "allow") approved.set(key, { command, workdir, args })
      if (approved.size > MAX_PENDING) approved.delete(approved.keys().next().value)
    },
    event: async ({ event: { type, properties } }) => {
      if (type !== "permission.asked" || properties.permission !== "bash") return
      const call = approved.get(`${properties.sessionID} ${properties.tool?.callID}`)
      // Another plugin may have changed the call since it was judged.
      if (!call || call.command !== properties.metadata?.command) return
      if (call.workdir !== call.args.workdir) return
      await client.postSessionIdPermissionsPermissionId({
        path: { id: properties.sessionID, permissionID: properties.id },
        body: { response: "once" },
      })
    },
  }
}

// Node loads this before `openclaw infer`, which takes its prompt only as an argument. Any user of the machine can
// read arguments in the process list, so the prompt arrives on standard input and becomes one only in memory.
import { readSync, readdirSync, realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";

function readPrompt() {
  const parts = [];
  for (let size = 1; size; ) {
    const buffer = Buffer.alloc(65536);
    try {
      size = readSync(0, buffer);
      parts.push(buffer.subarray(0, size));
    } catch (error) {
      if (error.code === "EOF") break;
      if (error.code !== "EAGAIN") throw error;
    }
  }
  return Buffer.concat(parts).toString();
}

// OpenClaw may start itself again with its arguments. It names its process only once it has stopped doing so.
function addPromptWhenStarted() {
  const earlier = process.title;
  Object.defineProperty(process, "title", {
    configurable: true,
    get: () => earlier,
    set(value) {
      if (value !== "openclaw") return;
      Object.defineProperty(process, "title", { value, writable: true });
      process.argv.push(`--prompt=${readPrompt()}`);
    },
  });
}

// `infer` cannot use a login through a CLI. The completion that the host gives its plugins can, with no tools.
async function completeAsForAPlugin(choice) {
  const folder = join(dirname(realpathSync(process.argv[1])), "dist");
  const load = (name) => import(pathToFileURL(join(folder, name)));
  const modules = await Promise.all(readdirSync(folder).filter((name) => /^isolated-completion-/.test(name)).map(load));
  const complete = modules.find((module) => module.runIsolatedCompletion)?.runIsolatedCompletion;
  if (!complete) throw new Error("this version of OpenClaw offers no way to use a CLI login; name another model");
  const { getRuntimeConfig } = await load("plugin-sdk/runtime-config-snapshot.js");
  const systemPrompt = "Follow the instructions in the message.";
  const { text } = await complete({ ...choice, config: getRuntimeConfig(), systemPrompt, prompt: readPrompt() });
  return { outputs: [{ text }] };
}

if (process.argv[2] === "infer" && process.env.AUTODREAM_CLI_LOGIN) {
  const answer = await completeAsForAPlugin(JSON.parse(process.env.AUTODREAM_CLI_LOGIN)).catch((error) => ({
    ok: false,
    error: { message: error.message },
  }));
  await new Promise((done) => process.stdout.write(`\n${JSON.stringify(answer)}\n`, done));
  process.exit();
} else if (process.argv[2] === "infer") {
  addPromptWhenStarted();
}

// Starts the programs that a test needs, and leaves none of them or their files behind.
"use strict";

const { spawn } = require("node:child_process");
const { once } = require("node:events");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");

const BIN = process.env.GHOST_BIN || path.join(__dirname, "../../build/bin");
const folder = fs.mkdtempSync(path.join(os.tmpdir(), "ghost-pages-"));
const running = new Set();
let files = 0;

process.on("exit", () => {
  for (const program of running) program.signal("SIGKILL");
  fs.rmSync(folder, { recursive: true, maxRetries: 10 });
});
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => process.exit(1));

/** A new path that ends in `name`. The file is written if there is `content`. */
function tempFile(name, content) {
  const file = path.join(folder, `${++files}-${name}`);
  if (content !== undefined) fs.writeFileSync(file, content);
  return file;
}

class Program {
  /** A `command` of ghost-bot or ghost-sim means the one just built. */
  constructor(command, words) {
    const file = command.startsWith("ghost-") ? path.join(BIN, command) : command;
    const env = { ...process.env, HOME: folder, TMPDIR: folder };
    this.child = spawn(file, words, { detached: true, env, stdio: ["ignore", "pipe", "pipe"] });
    this.output = "";
    for (const stream of [this.child.stdout, this.child.stderr]) {
      stream.setEncoding("utf8").on("data", (text) => {
        this.output += text;
        this.child.emit("output");
      });
    }
    running.add(this);
    this.child.on("exit", () => running.delete(this));
    this.ended = once(this.child, "close");
  }

  /** Waits until the output matches, and returns the pattern's first group. */
  async says(pattern) {
    while (!pattern.test(this.output)) {
      const ended = this.ended.then(() => true);
      if (await Promise.race([ended, once(this.child, "output").then(() => false)])) {
        throw new Error(`${this.child.spawnfile} ended without ${pattern}:\n${this.output}`);
      }
    }
    return pattern.exec(this.output)[1];
  }

  /** Signals its whole process group, as a terminal does. */
  signal(name) {
    if (running.has(this)) process.kill(-this.child.pid, name);
  }

  async stop(signal = "SIGKILL") {
    this.signal(signal);
    await this.ended;
  }
}

/** Runs ghost-sim to its end, and returns what it printed. */
async function sim(words, { mayFail = false } = {}) {
  const program = new Program("ghost-sim", words);
  const [status] = await program.ended;
  if (status !== 0 && !mayFail) throw new Error(`exit status ${status}:\n${program.output}`);
  return program.output;
}

module.exports = { Program, sim, tempFile };

// Drives headless Firefox and Chromium through WebDriver BiDi, with real clicks and keys.
"use strict";

const assert = require("node:assert/strict");
const { once } = require("node:events");
const fs = require("node:fs");
const { setTimeout: sleep } = require("node:timers/promises");
const WebSocket = require("ws");
const { Program, tempFile } = require("./programs");

/** Both browsers take this name for 127.0.0.1, and look up no other. */
const HOST_NAME = "pages.test";
const PHONE = { width: 360, height: 740 };
const DESKTOP = { width: 1400, height: 900 };
const KEYS = { Enter: "\uE007", Tab: "\uE004", ArrowLeft: "\uE012", ArrowRight: "\uE014" };
const HUNG_MILLISECONDS = Number(process.env.GHOST_PATIENCE_MS || 120000);

async function startFirefox(isDark) {
  const profile = tempFile("firefox");
  const preferences = {
    "network.dns.localDomains": HOST_NAME,
    "network.dns.disabled": true,
    "layout.css.prefers-color-scheme.content-override": isDark ? 0 : 1,
    "dom.ipc.processPrelaunch.enabled": false,
    "fission.autostart": false,
  };
  fs.mkdirSync(profile);
  fs.writeFileSync(`${profile}/user.js`, Object.entries(preferences)
    .map(([name, value]) => `user_pref("${name}", ${JSON.stringify(value)});\n`).join(""));
  const program = new Program("firefox-esr",
    ["--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0"]);
  const url = await program.says(/BiDi listening on (\S+)\n/);
  return { program, url: `${url}/session`, hasSession: false };
}

async function startChromium(isDark) {
  const program = new Program("chromedriver", ["--port=0"]);
  const port = await program.says(/started successfully on port (\d+)\./);
  const args = ["--headless", "--disable-gpu", "--disable-background-networking",
    "--disable-component-update", `--user-data-dir=${tempFile("chromium")}`,
    `--host-resolver-rules=MAP ${HOST_NAME} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.*`,
    `--blink-settings=preferredColorScheme=${isDark ? 0 : 1}`];
  if (process.getuid() === 0) args.push("--no-sandbox");
  const alwaysMatch = { webSocketUrl: true, "goog:chromeOptions": { args } };
  const response = await fetch(`http://127.0.0.1:${port}/session`,
    { method: "POST", body: JSON.stringify({ capabilities: { alwaysMatch } }) });
  const { value } = await response.json();
  assert.ok(response.ok, value.message);
  return { program, url: value.capabilities.webSocketUrl, hasSession: true };
}

class Browser {
  /** `name` is "firefox" or "chromium". */
  static async start(name, isDark) {
    const start = name === "firefox" ? startFirefox : startChromium;
    const { program, url, hasSession } = await start(isDark);
    const browser = new Browser(program, new WebSocket(url.replace("localhost", "127.0.0.1")));
    await once(browser.socket, "open");
    if (!hasSession) await browser.send("session.new", { capabilities: {} });
    await browser.send("session.subscribe", { events: ["log.entryAdded"] });
    return browser;
  }

  constructor(program, socket) {
    this.program = program;
    this.socket = socket;
    this.commands = 0;
    /** What the pages have thrown. */
    this.errors = [];
    socket.on("message", (text) => {
      const message = JSON.parse(text);
      if (message.type !== "event") socket.emit(`reply ${message.id}`, message);
      else if (message.params.type === "javascript") this.errors.push(message.params.text);
    });
  }

  async send(method, params) {
    const id = ++this.commands;
    this.socket.send(JSON.stringify({ id, method, params }));
    const signal = AbortSignal.timeout(HUNG_MILLISECONDS);
    const [reply] = await once(this.socket, `reply ${id}`, { signal })
      .catch(() => assert.fail(`the browser did not answer ${method}`));
    assert.equal(reply.type, "success", `${method}: ${reply.message}`);
    return reply.result;
  }

  async newTab(viewport) {
    const { context } = await this.send("browsingContext.create", { type: "tab" });
    const tab = new Tab(this, context);
    await tab.resize(viewport);
    return tab;
  }

  async close() {
    this.socket.terminate();
    await this.program.stop();
  }
}

class Tab {
  constructor(browser, context) {
    this.browser = browser;
    this.context = context;
  }

  send(method, params = {}) {
    return this.browser.send(method, { context: this.context, ...params });
  }

  open(url) {
    return this.send("browsingContext.navigate", { url, wait: "complete" });
  }

  reload() {
    return this.send("browsingContext.reload", { wait: "complete" });
  }

  close() {
    return this.send("browsingContext.close");
  }

  /** Returns once the page has had its "resize" event. */
  async resize(viewport) {
    await this.send("browsingContext.setViewport", { viewport });
    await this.run(() => new Promise((resolve) => requestAnimationFrame(resolve)));
  }

  /** Calls the function in the page. Its arguments and result travel as JSON. */
  async run(code, ...values) {
    const { result, exceptionDetails } = await this.browser.send("script.evaluate", {
      expression: `Promise.resolve((${code})(...${JSON.stringify(values)})).then(JSON.stringify)`,
      target: { context: this.context },
      awaitPromise: true,
    });
    if (exceptionDetails) throw new Error(exceptionDetails.text);
    return result.value && JSON.parse(result.value);
  }

  /** Waits until `read` gives a text that has `wanted`, a string or a pattern, and returns it. */
  async until(read, wanted) {
    const deadline = Date.now() + HUNG_MILLISECONDS;
    for (;; await sleep(25)) {
      const text = await read();
      if (typeof wanted === "string" ? text.includes(wanted) : wanted.test(text)) return text;
      assert.ok(Date.now() < deadline, `expected ${wanted} in: ${text}`);
    }
  }

  /** The text of each element that matches and can be seen. */
  texts(selector) {
    return this.run((all) => [...document.querySelectorAll(all)]
      .filter((found) => found.checkVisibility())
      .map((found) => (found.innerText ?? found.textContent).replace(/\s+/g, " ").trim()),
    selector);
  }

  shows(selector, wanted) {
    return this.until(async () => (await this.texts(selector)).join("\n"), wanted);
  }

  hasAddress(wanted) {
    return this.until(() => this.run(() => location.href), wanted);
  }

  hasTitle(wanted) {
    return this.until(() => this.run(() => document.title), wanted);
  }

  /** Clicks the first element that matches, can be seen and has this text in it. */
  async click(selector, text = "") {
    await this.shows(selector, text || /./);
    const [x, y] = await this.run((all, wanted) => {
      const target = [...document.querySelectorAll(all)]
        .find((found) => found.checkVisibility() && found.innerText.includes(wanted));
      target.scrollIntoView({ block: "center", inline: "center" });
      const box = target.getClientRects()[0];
      return [box.x + box.width / 2, box.y + box.height / 2].map(Math.round);
    }, selector, text);
    const actions = [{ type: "pointerMove", x, y }, { type: "pointerDown", button: 0 },
      { type: "pointerUp", button: 0 }];
    await this.send("input.performActions",
      { actions: [{ type: "pointer", id: "mouse", actions }] });
  }

  /** Each key is a character or a name in `KEYS`. */
  async press(...keys) {
    const actions = keys.map((key) => KEYS[key] || key)
      .flatMap((value) => [{ type: "keyDown", value }, { type: "keyUp", value }]);
    await this.send("input.performActions", { actions: [{ type: "key", id: "keys", actions }] });
  }

  /** Returns the path of the PDF. */
  async print() {
    const { data } = await this.send("browsingContext.print", { shrinkToFit: false });
    return tempFile("page.pdf", Buffer.from(data, "base64"));
  }
}

module.exports = { Browser, DESKTOP, HOST_NAME, PHONE };

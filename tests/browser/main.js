// Runs the tests of the pages in both browsers at once. An argument selects tests by their names.
"use strict";

const assert = require("node:assert/strict");
const { Browser, DESKTOP, HOST_NAME, PHONE } = require("./browser");
const { Program } = require("./programs");

const TESTS = {
  ...require("./navigation_tests"),
  ...require("./live_tests"),
  ...require("./report_tests"),
  ...require("./playing_tests"),
  ...require("./slip_tests"),
};

/** Each test starts at this width. `checkLooks` also looks at the other. */
const SETUPS = [
  { name: "firefox", viewport: PHONE, isDark: false, address: "127.0.0.1", hostName: HOST_NAME },
  { name: "chromium", viewport: DESKTOP, isDark: true, address: "127.0.0.2" },
];

async function runTest(test, tab, { address, hostName = address, viewport }) {
  const servers = [];
  /** Starts ghost-sim with a live page. */
  const host = async (command, wantedPort = 0) => {
    const program = new Program("ghost-sim",
      [...command, "--http", `${address}:${wantedPort}`, "--http-name", HOST_NAME]);
    servers.push(program);
    const port = await program.says(/watch it at http:\S+:(\d+)\/\n/);
    return { program, port, url: `http://${hostName}:${port}/` };
  };
  try {
    await tab.resize(viewport);
    await test({ tab, host });
    assert.deepEqual(tab.browser.errors, []);
  } finally {
    tab.browser.errors.splice(0);
    await tab.open("about:blank");
    await Promise.all(servers.map((server) => server.stop()));
  }
}

async function runAllIn(setup, names) {
  const browser = await Browser.start(setup.name, setup.isDark);
  const tab = await browser.newTab(setup.viewport);
  const isDark = await tab.run(() => matchMedia("(prefers-color-scheme: dark)").matches);
  assert.equal(isDark, setup.isDark);
  for (const name of names) {
    try {
      const start = Date.now();
      await runTest(TESTS[name], tab, setup);
      console.log(`ok      ${setup.name}: ${name} (${Date.now() - start} ms)`);
    } catch (error) {
      console.log(`FAILED  ${setup.name}: ${name}\n${error.stack}`);
      process.exitCode = 1;
    }
  }
  await browser.close();
}

const names = Object.keys(TESTS).filter((name) => name.includes(process.argv[2] || ""));
assert.ok(names.length > 0, "no test has such a name");
Promise.all(SETUPS.map((setup) => runAllIn(setup, names)));

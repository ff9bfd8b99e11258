// Finds and opens the seats of a running server.
"use strict";

const WebSocket = require("ws");

function secretOf(program, name) {
  return program.says(new RegExp(`${name} plays at \\S+#(\\w+)\\n`));
}

/** A WebSocket to a seat of the server that `program` runs. */
async function openSeat(program, secret, options = {}) {
  const url = await program.says(/watch it at http(\S+)\n/);
  return new WebSocket(`ws${url}seats/${secret}`, options);
}

module.exports = { openSeat, secretOf };

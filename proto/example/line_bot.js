#!/usr/bin/env node
// A GHOST bot that heads for the first word it knows. Try: ghost-sim check --line-bot THIS-FILE
"use strict";

const words = require("fs").readFileSync(process.env.GHOST_WORDS ?? "", "utf8").split("\n");

/** @param {string} line */
function answer(line) {
  const [kind, letters] = line.split(" ");
  const sequence = letters === "-" ? "" : letters;
  const word = words.find((known) => known.startsWith(sequence)) ?? "";
  console.log(kind === "word" ? word : word[sequence.length] ?? "!");
}

require("readline").createInterface({ input: process.stdin }).on("line", answer);

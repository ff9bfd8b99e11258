#!/usr/bin/env python3
"""A bot for every variant that heads for the first word it knows.

Try: ghost-sim check --variant xghost --line-bot THIS-FILE
"""

import os
import re
import sys

rules = dict(key.split("=") for key in sys.stdin.readline().split()[2:])
variant, alphabet = rules["variant"], rules["alphabet"]
words = open(os.environ["GHOST_WORDS"], encoding="utf-8").read().split()
forms = ["".join(sorted(w, key=alphabet.index)) for w in words] if variant == "spook" else words
start = "^" if variant == "ghost" else ""
gap = ".*" if variant in ("xghost", "spook") else ""
print("ready")

for line in sys.stdin:
    kind, sequence = line.split()[:2]
    sequence = sequence.strip("-")
    pattern = re.compile(start + gap.join(sequence))
    word, form = next(((w, f) for w, f in zip(words, forms) if pattern.search(f)), ("", ""))
    if kind == "word":
        print(word)
    elif form in ("", sequence):
        print("!")
    else:
        places = range(len(sequence) + 1) if gap else (len(sequence), 0)
        moves = (sequence[:at] + letter + sequence[at:] for at in places for letter in form)
        print(next(move for move in moves if re.search(start + gap.join(move), form)))

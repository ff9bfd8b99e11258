#!/usr/bin/env python3
"""A GHOST bot that heads for the first word it knows. Try: ghost-sim check --line-bot THIS-FILE"""

import bisect
import os
import sys

words = sorted(open(os.environ["GHOST_WORDS"]).read().split())
for line in sys.stdin:
    kind, sequence = line.split()[:2]
    sequence = sequence.strip("-")
    nearest = words[bisect.bisect_left(words, sequence) % len(words)]
    word = nearest if nearest.startswith(sequence) else ""
    if kind == "word":
        print(word)
    elif word in ("", sequence):
        print("!")
    else:
        print(word[len(sequence)])

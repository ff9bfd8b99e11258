#!/usr/bin/env bash
# Fails if includes point both ways between two folders, directly or through others.
# Usage: include_cycles.sh FOLDER...   (from the folder that include paths start at)
set -euo pipefail

# Prints an edge for each include, between the two folders at the depth where its paths part. The
# files that lie directly in a folder count as one more subfolder, named with a final "/.".
edges() {
  grep -rHoE --include='*.[ch]pp' '^#include "[^"]+"' "$@" | awk -F ':#include |"' '
    function side(parts, count, depth) { return depth < count ? parts[depth] : "." }
    {
      from_count = split($1, from, "/")
      to_count = split($3, to, "/")
      shared = ""
      for (depth = 1; depth < from_count && depth < to_count && from[depth] == to[depth]; ++depth)
        shared = shared from[depth] "/"
      print shared side(from, from_count, depth), shared side(to, to_count, depth)
    }' | sort -u
}

all=$(edges "$@")
if ! tsort <<<"$all" >/dev/null; then
  echo "These folders include each other. Move what they share into a folder below both." >&2
  exit 1
fi
if grep -xE 'bot server_sim|server_sim bot' <<<"$all" >&2; then
  echo "The two programs must not include each other. Move what they share into common/." >&2
  exit 1
fi

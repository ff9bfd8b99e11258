#!/usr/bin/env bash
# Plays a tournament with ghost-slurm.sh, kills tasks, and expects the digest of an unsharded run.
#   with_slurm.sh requeue.sh GHOST_SIM
set -euo pipefail

GHOST_SIM=$(realpath "$1")
export GHOST_SIM GHOST_SAVE_SECONDS=1
script=$(realpath "$(dirname "$0")/../../server_sim/slurm/ghost-slurm.sh")
cd "$(mktemp -d)"
folder="shared folder"
tournament=(--bot minimax --bot contest --bot random --seed 15 --matches 80 --opening 2 --lives 2
  --cipher-jobs 6 --move-time 1m --cipher-time 1m)
# A slow network makes a shard last long enough to be killed, and changes no result.
slowly=(--lag 10ms --concurrency 1)

fail() {
  tail -n 20 "$folder"/*.log >&2
  echo "FAILED: $*" >&2
  exit 1
}

# await WHAT COMMAND...
await() {
  local deadline=$((SECONDS + 300))
  until "${@:2}"; do
    ((SECONDS < deadline)) || fail "gave up waiting for $1"
    sleep 0.2
  done
}

# json_value KEY: the first value of that key in the JSON on standard input.
json_value() {
  grep -o "\"$1\":[^,]*" | sed -n '1{s/.*://; s/"//g; p}'
}

saved_matches() {
  "$GHOST_SIM" report "$folder/shard-$1.db" --json 2>/dev/null | json_value matches || echo 0
}

has_saved() { (($(saved_matches "$1") > 0)); }
queue_is_empty() { [[ -z $(squeue --noheader) ]]; }

submit() {
  array=$("$script" "$folder" 3 --time=10 -- "${tournament[@]}" "$@" | sed -n 's/^shards //p')
  echo "Submitted job array $array, of 3 shards, and its merge job."
}

submit "${slowly[@]}"
await "shard 1 to save" has_saved 1
scontrol requeue "${array}_1"
echo "Killed and requeued task 1, which had saved $(saved_matches 1) matches."
await "shard 2 to save" has_saved 2
scancel "${array}_2"
echo "Cancelled task 2, which had saved $(saved_matches 2) matches."
await "the jobs to end" queue_is_empty

grep resuming "$folder/shard-1.log" || fail "task 1 did not resume"
grep 'shard 2/3 is unfinished' "$folder/merge.log" || fail "the merge job did not name shard 2"
! grep 'shard [13]/3' "$folder/merge.log" || fail "the merge job did not wait for the other shards"
[[ ! -e $folder/merged.db ]] || fail "an unfinished tournament was published"

submit
await "the jobs to end" queue_is_empty
merged=$("$GHOST_SIM" report "$folder/merged.db" --json | json_value digest) || fail "no merged.db"
whole=$("$GHOST_SIM" run "${tournament[@]}" --transport direct --json --log-level error |
  json_value digest)
echo "Merged digest:    $merged"
echo "Unsharded digest: $whole"
[[ $merged == "$whole" ]] || fail "the digests differ"
echo "They are equal."

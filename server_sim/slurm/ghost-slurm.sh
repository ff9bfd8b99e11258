#!/usr/bin/env bash
# Plays a tournament as a Slurm job array, one shard a task, and merges the shards in a last job.
#
# SQLite's write-ahead log and flock are unsafe on a network file system. So a database is only ever
# opened on a node's own disk, and the shared folder only gets whole copies, each by a rename.
set -euo pipefail

usage() {
  cat <<'TEXT'
Usage: ghost-slurm.sh FOLDER SHARDS [SBATCH_OPTION...] -- RUN_OPTION...

Submits a job array that plays 'ghost-sim run RUN_OPTION...' in SHARDS shards, and a job that then
merges them into FOLDER/merged.db. It prints the job ids. The same command resumes unfinished shards.
Every node must see FOLDER, the working folder and ghost-sim. --array=1-SHARDS%N runs at most N
shards at once.

  GHOST_SIM           the program (default: ghost-sim from PATH)
  GHOST_SAVE_SECONDS  how often a task copies its results to FOLDER (default: 60)
  TMPDIR              a folder on each node's own disk (default: /tmp)

Example:
  ghost-slurm.sh league 32 --time=2:00:00 --cpus-per-task=4 -- --bots entries --seed 7 --opening 2
TEXT
}

fail() {
  echo "ghost-slurm.sh: $*" >&2
  exit 2
}

check_run_options() {
  local option
  for option in "$@"; do
    case ${option%%=*} in
      --shard | --db | --resume) fail "leave out ${option%%=*}, which each task sets for itself" ;;
    esac
  done
}

# The most tasks in an array that starts at 1.
largest_array() {
  local size
  size=$(scontrol show config 2>/dev/null | sed -n 's/^MaxArraySize *= *//p') || true
  echo $((${size:-1001} - 1))
}

submit() {
  local folder=$1 shards=$2 sbatch_options=() indices=${SBATCH_ARRAY_INX:-}
  local save_seconds=${GHOST_SAVE_SECONDS:-60}
  shift 2
  while (($# > 0)) && [[ $1 != -- ]]; do
    case $1 in
      -a | --array) indices=${2:-} && shift ;;
      -a* | --array=*) indices=$1 ;;
      *) sbatch_options+=("$1") ;;
    esac
    shift || true
  done
  unset SBATCH_ARRAY_INX
  (($# > 1)) || fail "give the options of 'ghost-sim run' after --; see --help"
  shift
  check_run_options "$@"
  [[ $shards =~ ^[1-9][0-9]*$ ]] || fail "'$shards' is not a number of shards; see --help"
  [[ $save_seconds =~ ^[1-9][0-9]*$ ]] || fail "GHOST_SAVE_SECONDS must be a whole number from 1"
  [[ ! -e $folder/merged.db ]] || fail "$folder/merged.db already exists; give another folder"
  command -v sbatch >/dev/null || fail "there is no sbatch here; run this where you submit jobs"
  local sim largest array merge
  sim=$(command -v "${GHOST_SIM:-ghost-sim}") || fail "put ghost-sim on PATH, or set GHOST_SIM"
  sim=$(realpath "$sim")
  largest=$(largest_array)
  ((largest > 0)) || fail "this cluster allows no job arrays"
  mkdir -p "$folder"
  folder=$(realpath "$folder")

  local sbatch=(sbatch --parsable --requeue --open-mode=append "${sbatch_options[@]}")
  local logs=${folder//%/%%} throttle="" after=() arrays="" before count
  if [[ $indices == *%* ]]; then throttle=%${indices##*%}; fi
  for ((before = 0; before < shards; before += largest)); do
    count=$((shards - before < largest ? shards - before : largest))
    array=$("${sbatch[@]}" "${after[@]}" --job-name=ghost-shard --array="1-$count$throttle" \
      --output="$logs/shard-${arrays:+$before+}%a.log" \
      "$0" --as-task "$sim" "$folder" "$before" "$shards" "$save_seconds" "$@")
    echo "shards ${array%;*}"
    arrays+=:${array%;*}
    # A throttle holds only within one array.
    if [[ -n $throttle ]]; then after=(--dependency="afterany:${array%;*}"); fi
  done
  # It also runs after a task has failed, to name the shards that need resuming.
  merge=$("${sbatch[@]}" --job-name=ghost-merge --output="$logs/merge.log" \
    --dependency="afterany$arrays" "$0" --as-merge "$sim" "$folder")
  echo "merge ${merge%;*}"
}

scratch=""
draft=""
player=""

clean_up() {
  if [[ -n $player ]]; then kill "$player" 2>/dev/null || true; fi
  rm -rf "$scratch" "$draft"
}

make_scratch() {
  local parent=${TMPDIR:-/tmp} type
  type=$(stat --file-system --format=%T "$parent")
  case $type in
    nfs* | cifs | smb* | lustre | gpfs | ceph | fhgfs | beegfs | panfs | *afs | v9fs | fuse*)
      fail "$parent is on $type, where SQLite is unsafe; set TMPDIR to a folder on the node's disk"
      ;;
  esac
  trap clean_up EXIT
  scratch=$(mktemp -d "$parent/ghost.XXXXXX")
}

# publish FILE TARGET: a reader finds the old TARGET or the new one, and never a part.
publish() {
  draft=$2.$HOSTNAME.$$.part
  cp "$1" "$draft" && sync "$draft" && mv "$draft" "$2" && sync "$(dirname "$2")"
}

# save_shard GHOST_SIM TARGET
save_shard() {
  [[ -s $scratch/shard.db ]] || return 0
  rm -f "$scratch/copy.db"
  "$1" backup "$scratch/shard.db" "$scratch/copy.db" --log-level error || return
  # Slurm ends a task by signalling all its processes, in no fixed order. If the bots go first, the
  # copy may hold their forfeits. This pause lets the signal end the script before it is published.
  sleep 2 && publish "$scratch/copy.db" "$2"
}

play_shard() {
  local sim=$1 folder=$2 number=$(($3 + SLURM_ARRAY_TASK_ID)) shards=$4 save_seconds=$5
  shift 5
  local saved=$folder/shard-$number.db options=("$@" --shard "$number/$shards")
  make_scratch
  if [[ -e $saved ]]; then
    cp "$saved" "$scratch/shard.db"
    options+=(--resume)
  fi
  "$sim" run "${options[@]}" --db "$scratch/shard.db" &
  player=$!

  local status=0 due=$((SECONDS + save_seconds))
  while kill -0 "$player" 2>/dev/null; do
    sleep 1
    if ((SECONDS < due)); then continue; fi
    save_shard "$sim" "$saved" || echo "ghost-slurm.sh: could not save $saved, and will try again" >&2
    due=$((SECONDS + save_seconds))
  done
  wait "$player" || status=$?
  player=""
  save_shard "$sim" "$saved"
  return "$status"
}

merge_shards() {
  local sim=$1 folder=$2
  local saved=("$folder"/shard-*.db)
  [[ -e ${saved[0]} ]] || fail "no shard has stored anything; see $folder/shard-1.log"
  make_scratch
  cp "${saved[@]}" "$scratch"
  cd "$scratch"
  if ! "$sim" merge merged.db shard-*.db; then
    echo "ghost-slurm.sh: merged.db was not kept. Submit the same command to resume the shards." >&2
    return 1
  fi
  publish merged.db "$folder/merged.db"
}

case ${1:-} in
  --as-task) play_shard "${@:2}" ;;
  --as-merge) merge_shards "${@:2}" ;;
  -h | --help) usage ;;
  *)
    if (($# < 2)); then
      usage >&2
      exit 2
    fi
    submit "$@"
    ;;
esac

#!/usr/bin/env bash
# Runs a command beside a Slurm cluster of one node, which lives in a temporary folder.
#   with_slurm.sh COMMAND...
set -euo pipefail
PATH=$PATH:/usr/sbin

# Slurm listens on whatever address the host's name has, so it gets a name and a network of its own,
# with only loopback. When the first process of a PID namespace ends, the kernel ends all the others.
enter_namespaces() {
  local as_user=()
  if ((EUID != 0)); then as_user=(--map-current-user --keep-caps); fi
  folder=$(mktemp -d)
  trap 'rm -rf "$folder"' EXIT
  setpriv --pdeathsig KILL unshare "${as_user[@]}" --net --uts --pid --mount-proc --kill-child \
    "$0" --inside "$folder" "$@" &
  # A job in the background ignores Ctrl-C, and ends with this script.
  wait $!
}

start_network() {
  hostname localhost
  ip link set lo up
  # Without an address besides 127.0.0.1, getaddrinfo tells Slurm that there is no IPv4.
  ip address add 127.0.0.2/8 dev lo
}

write_slurm_conf() {
  cat >"$SLURM_CONF" <<TEXT
ClusterName=ghost
SlurmctldHost=localhost(127.0.0.1)
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser=$(id -un)
SlurmdUser=$(id -un)
AuthType=auth/munge
# A requeued task waits until its old credential has expired.
AuthInfo=socket=$folder/munge.socket,cred_expire=10
StateSaveLocation=$folder/state
SlurmdSpoolDir=$folder/spool
SlurmctldPidFile=$folder/slurmctld.pid
SlurmdPidFile=$folder/slurmd.pid
MailProg=/bin/true
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=sched_interval=1,batch_sched_delay=0
SlurmdParameters=config_overrides
NodeName=localhost NodeAddr=127.0.0.1 CPUs=2
PartitionName=ghost Nodes=localhost Default=YES State=UP
TEXT
}

# await DAEMON COMMAND...
await() {
  local deadline=$((SECONDS + 60))
  until "${@:2}"; do
    if ((SECONDS > deadline)); then
      echo "$1 did not start:" >&2
      tail -n 20 "$folder"/*.log >&2
      exit 1
    fi
    sleep 0.2
  done
}

node_is_idle() {
  [[ $(sinfo --noheader --format=%T 2>/dev/null) == idle ]]
}

start_daemons() {
  mungekey --create --keyfile="$folder/munge.key"
  # munged wants a socket that all users can reach. With --force it stays in our private folder.
  munged --foreground --force --key-file="$folder/munge.key" --socket="$folder/munge.socket" \
    --pid-file="$folder/munged.pid" --seed-file="$folder/munged.seed" >"$folder/munged.log" 2>&1 &
  await munged test -S "$folder/munge.socket"
  mkdir "$folder/state" "$folder/spool"
  slurmctld -D >"$folder/slurmctld.log" 2>&1 &
  slurmd -D >"$folder/slurmd.log" 2>&1 &
  await Slurm node_is_idle
}

if [[ ${1:-} != --inside ]]; then
  enter_namespaces "$@"
  exit
fi
folder=$2
# Settings for another cluster must not reach this one.
unset "${!SLURM_@}" "${!SBATCH_@}" "${!SQUEUE_@}" "${!SINFO_@}"
export SLURM_CONF=$folder/slurm.conf TMPDIR=$folder XDG_CACHE_HOME=$folder/cache
start_network
write_slurm_conf
start_daemons
echo "$(sinfo --version) is up, and listens on $(ss -Hltn | awk '{print $4}' | sort | xargs)"
"${@:3}"

#!/usr/bin/env bash
# parallel.sh HOSTS N MODEL [OPTION...]
# counts N shards over ssh, one on each core of the comma-separated HOSTS (`:` is this machine), and
# prints the total. After a failure, run it again: it goes on with the shards that are left.
set -euo pipefail

hosts=$1 shards=$2
shift 2
parcel=$(mktemp -d)
trap 'rm -rf "$parcel"' EXIT

# pack FILE copies a file into the parcel, at its own absolute path, and so each that it names.
pack() {
  local path name
  [[ -f $1 ]] || return 0
  path=$(realpath -s -- "$1")
  [[ ! -e $parcel/root$path ]] || return 0
  install -D -m 644 "$path" "$parcel/root$path"
  [[ $1 == "$model" || $1 == *.cover ]] || return 0
  while IFS= read -r name; do
    [[ $name == /* ]] || name=${path%/*}/$name
    pack "$name"
  done < <(grep -oa '"[^"]*"' "$path" | tr -d '"' | sort -u)
}

arguments=()
for argument; do
  if [[ $argument =~ ^([^=]*=@|--puzzle=)?(.*/.*)$ && -f ${BASH_REMATCH[2]} ]]; then
    argument=${BASH_REMATCH[1]}./$(realpath -s --relative-to=. "${BASH_REMATCH[2]}")
  fi
  ((${#arguments[@]})) || model=$argument
  arguments+=("$argument")
  for name in "$argument" "${argument#*=}" "${argument#*=@}"; do pack "$name"; done
  pack "$(dirname -- "$model")/${argument#*=}"
done

# The arguments travel in the parcel too, where GNU parallel cannot take their braces for its own.
here=$(pwd -P)
mkdir -p "$parcel/root$here"
cat >"$parcel/job" <<END
checkpoint=\$PWD/checkpoint
cd root${here@Q} &&
  cover count ${arguments[*]@Q} -j 1 --shard "\$1/$shards" --checkpoint "\$checkpoint" >/dev/null &&
  echo "\$1 \$(base64 <"\$checkpoint" | tr -d '\n')"
END
folder=shards-$(cd "$parcel" && find . -type f -exec cksum {} + | sort | cksum | cut -d' ' -f1)
mkdir -p "$folder"
packed=$(tar -C "$parcel" -cz . | base64 | tr -d '\n')

# Each job gets one line, of a shard's number and the parcel, and answers with its checkpoint.
# shellcheck disable=SC2016 # the host expands it
unpack='read -r shard packed && work=$(mktemp -d) && cd "$work" || exit
  echo "$packed" | base64 -d | tar -xz && bash job "$shard"; status=$?; rm -rf "$work"; exit $status'
for ((shard = 1; shard <= shards; ++shard)); do
  [[ -s $folder/$shard.checkpoint ]] || echo "$shard $packed"
done | parallel --sshlogin "$hosts" --retries 3 --pipe -N 1 --block $((${#packed} + 100)) "$unpack" |
  while read -r shard checkpoint; do
    base64 -d <<<"$checkpoint" >"$folder/part" && mv "$folder/part" "$folder/$shard.checkpoint"
  done
cover merge "$folder"/*.checkpoint

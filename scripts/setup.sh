# shellcheck shell=bash
# Installs packages and builds, for ./run, tests/run and .ci/run. It keeps off standard input and
# standard output, which belong to the program that runs afterwards.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# shellcheck disable=SC2034  # for the scripts that source this one
build_packages=(g++ cmake ninja-build pkg-config tao-pegtl-dev libfmt-dev libcli11-dev
  nlohmann-json3-dev libgmp-dev libutf8proc-dev libcadical-dev libnauty-dev libcsv-dev
  coinor-libclp-dev)

# Installs those of the Debian packages that are missing. On another system it does nothing, and
# CMake names whatever is lacking.
install_packages() {
  command -v apt-get >/dev/null && command -v dpkg-query >/dev/null || return 0
  local installed package missing=() as_root=()
  # A package may go by a name that another provides, as libnauty-dev does before Debian 13.
  installed=$(dpkg-query -W -f '${db:Status-Status} ${Package}, ${Provides},\n' | grep '^installed ')
  for package; do
    [[ $installed == *" $package"[,\ ]* ]] || missing+=("$package")
  done
  ((${#missing[@]})) || return 0

  if ((EUID != 0)); then
    if ! command -v sudo >/dev/null; then
      echo "Please run this as root first: apt-get install ${missing[*]}" >&2
      return 2
    fi
    as_root=(sudo)
  fi
  echo "Installing ${missing[*]}" >&2
  local apt=("${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300)
  # One broken source need not keep us from the others.
  "${apt[@]}" update </dev/null >&2 || true
  "${apt[@]}" install -y --no-install-recommends "${missing[@]}" </dev/null >&2
}

# configure FOLDER [OPTION...] sets up a build folder, unless it already has those options.
configure() {
  local folder=$1 option stale=
  shift
  if [[ ! -f $folder/build.ninja && ! -f $folder/Makefile ]]; then
    stale=yes
    rm -f "$folder/CMakeCache.txt"
    set -- -DCOVER_INCREMENTAL=OFF "$@"
    if command -v ninja >/dev/null; then set -- -GNinja "$@"; fi
  else
    for option; do
      [[ $option =~ ^-D([^=]*)=(.*) ]]
      grep -qx "${BASH_REMATCH[1]}:[A-Z]*=${BASH_REMATCH[2]}" "$folder/CMakeCache.txt" || stale=yes
    done
  fi
  if [[ $stale ]]; then cmake -S "$root" -B "$folder" --log-level=WARNING "$@" </dev/null >&2; fi
}

# build FOLDER TARGET...
build() {
  local folder=$1
  shift
  # CI goes on after an error, so that one run shows them all.
  cmake --build "$folder" -j "$(nproc 2>/dev/null || getconf _NPROCESSORS_ONLN)" --target "$@" \
    ${COVER_CI:+-- -k 0} </dev/null >&2
}

# Holds a build folder for the rest of this shell, so that two runs never build in it at once.
lock() {
  mkdir -p "$1"
  exec 9>"$1/.lock"
  if command -v flock >/dev/null; then flock 9; fi
}

# Installs the tools of package.json, if it has changed, and puts them on the PATH.
install_node_packages() {
  command -v npm >/dev/null || install_packages npm
  if [[ ! $root/node_modules/.package-lock.json -nt $root/package-lock.json ]]; then
    (cd "$root" && npm ci --ignore-scripts --no-audit --no-fund --loglevel=error) </dev/null >&2
  fi
  PATH=$root/node_modules/.bin:$PATH
}

# bundle NOTICES ARGUMENTS... runs esbuild, and writes the licences of the packages that went in.
bundle() {
  local package
  esbuild --bundle --log-level=warning --metafile="$1.json" "${@:2}"
  for package in $(grep -oE '^    "[^"]*node_modules/(@[^/]*/)?[^/]*' "$1.json" | tr -d '" ' | sort -u); do
    printf '\n== %s ==\n\n' "${package##*node_modules/}"
    find "$package" -maxdepth 1 -iname 'licen[cs]e*' -exec cat {} +
  done >"$1"
  rm "$1.json"
}

# private_apt FOLDER SOURCE ARGUMENTS... runs apt-get on one line of sources.list, with its state in
# FOLDER. It serves to download what is not to be installed, and needs no root.
private_apt() {
  mkdir -p "$1/lists/partial" "$1/archives/partial" "$1/none"
  echo "$2" >"$1/sources.list"
  touch "$1/status"
  apt-get -qq -o Dir::Etc::SourceList="$1/sources.list" -o Dir::Etc::SourceParts="$1/none" \
    -o Dir::State::Lists="$1/lists" -o Dir::State::status="$1/status" -o Dir::Cache="$1" \
    -o APT::Sandbox::User="$(id -un)" "${@:3}" </dev/null >&2
}

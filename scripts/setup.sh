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
  cmake --build "$folder" -j "$(nproc 2>/dev/null || getconf _NPROCESSORS_ONLN)" --target "$@" </dev/null >&2
}

# Holds a build folder for the rest of this shell, so that two runs never build in it at once.
lock() {
  mkdir -p "$1"
  exec 9>"$1/.lock"
  if command -v flock >/dev/null; then flock 9; fi
}

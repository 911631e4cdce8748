#!/usr/bin/env bash
# scripts/aarch64.sh [SUITE...] cross-compiles suites of C++ tests for 64-bit Arm, and runs them
# under qemu-user. By default they are those of the engines. It needs Debian 12.
set -euo pipefail
# shellcheck source=scripts/setup.sh
source "$(dirname "$(readlink -f "$0")")/setup.sh"

folder=$root/build/aarch64
sysroot=$folder/sysroot
libraries=$sysroot/usr/lib/aarch64-linux-gnu
(($#)) || set -- unit/engines property/engines property/finder property/sweep

install_packages "${build_packages[@]}" doctest-dev g++-aarch64-linux-gnu qemu-user

# The libraries for Arm are unpacked beside the build, so that the system gains no architecture.
if [[ ! -d $sysroot ]]; then
  arm_apt() {
    private_apt "$folder/apt" "deb [arch=arm64] http://deb.debian.org/debian bookworm main" \
      -o APT::Architecture=arm64 "$@"
  }
  arm_apt update
  (cd "$folder/apt/archives" && arm_apt download libgmp{-dev,10,xx4ldbl} libutf8proc{-dev,2} \
    libcadical-dev libnauty2{-dev,} libcsv{-dev,3})
  for package in "$folder"/apt/archives/*.deb; do dpkg-deb -x "$package" "$sysroot.part"; done
  mv "$sysroot.part" "$sysroot"
fi

# Libraries that are only headers are the host's.
PKG_CONFIG_LIBDIR=$libraries/pkgconfig PKG_CONFIG_SYSROOT_DIR=$sysroot configure "$folder" \
  -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=aarch64 \
  -DCMAKE_CXX_COMPILER=aarch64-linux-gnu-g++ -DCMAKE_PREFIX_PATH="$sysroot/usr" \
  -DCMAKE_CXX_FLAGS="-isystem $sysroot/usr/include/aarch64-linux-gnu" \
  -Dfmt_DIR="/usr/lib/$(gcc -dumpmachine)/cmake/fmt" \
  -Ddoctest_DIR="$(dirname "$(dpkg -L doctest-dev | grep -m1 doctestConfig.cmake)")" \
  -DCOVER_TESTS=ON -DCOVER_WERROR=ON
build "$folder" "${@//\//_}"
for suite; do
  echo "== $suite"
  qemu-aarch64 -L /usr/aarch64-linux-gnu -E LD_LIBRARY_PATH="$libraries" "$folder/tests/${suite//\//_}"
done

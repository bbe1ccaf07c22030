# Shared by tools/run, tools/test and .ci/run. Nothing here writes to standard output.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
build=$root/build
# For programs of which the distribution has only older versions.
installed=$build/installed
PATH=$installed/cmake/bin:$PATH
if [[ -n ${CONDA_PREFIX-} ]]; then export CMAKE_PREFIX_PATH=${CMAKE_PREFIX_PATH:+$CMAKE_PREFIX_PATH:}$CONDA_PREFIX; fi

say() { echo "$*" >&2; }
has() { command -v "$1" >/dev/null; }

# Shows a command's output only if it fails.
quietly() {
  local output
  output=$("$@" 2>&1 </dev/null) || {
    say "$output"
    return 1
  }
}

install_packages() {
  (($#)) || return 0
  local apt=(env DEBIAN_FRONTEND=noninteractive apt-get)
  if ! has apt-get || { ((EUID != 0)) && ! has sudo; }; then
    say "Missing, by their Debian names: $*. Install them and try again."
    exit 1
  fi
  if ((EUID != 0)); then apt=(sudo "${apt[@]}"); fi
  say "Installing $* ..."
  # One unreachable source fails the update, though the others may have all that is needed.
  quietly "${apt[@]}" update || true
  quietly "${apt[@]}" install --yes --no-install-recommends "$@"
}

# Takes a program and a version.
is_at_least() {
  has "$1" && printf '%s\n' "$2" "$("$1" --version | grep -oPm1 '\d+(\.\d+)+')" | sort --version-sort --check=quiet
}

# Takes a folder, and what pip is to install there.
install_from_pypi() {
  install_programs python3=python3
  python3 -c 'import ensurepip' 2>/dev/null || install_packages python3-venv
  python3 -m venv "$1"
  quietly "$1/bin/pip" install "${@:2}"
}

# Takes PROGRAM=PACKAGE pairs.
install_programs() {
  local pair missing=()
  for pair in "$@"; do has "${pair%=*}" || missing+=("${pair##*=}"); done
  install_packages "${missing[@]}"
}

is_configured() { [[ -f $build/build.ninja || -f $build/Makefile ]]; }

# Takes ON or OFF for the tests, then any arguments for CMake. It installs VTK only if with_vtk is ON.
configure() {
  local tests=$1 probe missing generator=()
  shift
  install_programs "${CXX:-c++}=g++" "${CC:-cc}=gcc" ninja=ninja-build
  is_at_least cmake 4.4 || install_from_pypi "$installed/cmake" 'cmake>=4.4'
  hash -r
  if [[ -f $build/CMakeCache.txt ]]; then
    # The ITK that this build folder already uses counts as present.
    ITK_DIR=${ITK_DIR:-$(sed -n 's/^ITK_DIR:[A-Z]*=//p' "$build/CMakeCache.txt")}
    export ITK_DIR
  else
    generator=(-G Ninja)
  fi
  probe=$(mktemp -d)
  quietly cmake -S "$root/tools/support/probe" -B "$probe" -G Ninja "-DWITH_TESTS=$tests" "-DWITH_VTK=${with_vtk-OFF}"
  read -ra missing <<<"$(cat "$probe/missing.txt")"
  rm -r "$probe"
  install_packages "${missing[@]}"
  quietly cmake -S "$root" -B "$build" "${generator[@]}" "-DGPUFilters_BUILD_TESTS=$tests" -DGPUFilters_BUILD_COMMAND=ON "$@"
}

build_target() { cmake --build "$build" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}" --target "$1"; }

# shellcheck shell=bash
# The set-up that quickstart and selftest share. Each step is skipped when it is already done.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
venv=$root/.venv
build=$root/build
# runners/offlit/toolchains/unpacked.py looks in the same place.
# shellcheck disable=SC2034 # for the scripts that source this one
toolchains=${OFFLIT_TOOLCHAINS:-${XDG_CACHE_HOME:-~/.cache}/offlit/toolchains}

say() { printf 'offlit: %s\n' "$*" >&2; }
die() { say "error: $*"; exit 2; }
have() { command -v "$1" >/dev/null; }

# Runs a command, and shows its output only if it fails.
quietly() {
  local output
  output=$("$@" 2>&1) || { printf '%s\n' "$output" >&2; return 1; }
}

# shellcheck source=tools/setup/packages.sh
source "$root/tools/setup/packages.sh"

find_python() {
  local python
  for python in python3 python3.14 python3.13 python3.12 python3.11; do
    if "$python" -c 'import ensurepip, tomllib' 2>/dev/null; then
      echo "$python"
      return
    fi
  done
  return 1
}

ensure_basics() {
  local needed=()
  [[ -x $venv/bin/python ]] || find_python >/dev/null || needed+=(python3 python3-venv)
  have cmake || needed+=(cmake)
  have make || needed+=(make)
  have "${CXX:-c++}" || needed+=(g++)
  ((${#needed[@]} == 0)) || install_packages "${needed[@]}" || die "missing: ${needed[*]}"
}

# $1 is empty, or pip's extras such as [dev].
ensure_venv() {
  local extras=$1 python stamp options=()
  stamp=$venv/offlit-$({ echo "$root"; cat "$root/pyproject.toml"; } | cksum | cut -d' ' -f1)
  [[ -e $stamp$extras || -e ${stamp}'[dev]' ]] && return
  say "installing the Python packages into .venv"
  python=$(find_python) || die "Python 3.11 or later is needed, with its venv module"
  # The scripts in a checkout that was moved still name the old place.
  if [[ -e $venv/bin/pip ]] && ! grep -qF "$venv/" "$venv/bin/pip"; then options=(--clear); fi
  quietly "$python" -m venv "${options[@]}" "$venv" || die "cannot make $venv"
  (cd "$root" && quietly "$venv/bin/python" -m pip install -e ".$extras") || die "pip failed"
  touch "$stamp$extras"
}

# The runner builds the simulator itself, when it first needs it.
build_tools() {
  grep -qsxF "CMAKE_HOME_DIRECTORY:INTERNAL=$root" "$build/CMakeCache.txt" ||
    rm -rf "$build/CMakeCache.txt" "$build/sanitized"
  quietly cmake -S "$root" -B "$build" || die "CMake could not configure $build"
  quietly cmake --build "$build" --parallel "$(nproc)" --target offlit-probe ||
    die "the C++ tools do not build"
}

# Two commands may start at once in one checkout.
lock_setup() {
  mkdir -p "$build" || die "cannot write in $root"
  exec 9>"$build/setup.lock"
  if have flock; then flock 9; fi
}

unlock_setup() { exec 9>&-; }

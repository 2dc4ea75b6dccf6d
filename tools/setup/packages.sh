# shellcheck shell=bash
# Adds Debian packages to the system. One that is there is never removed, upgraded or replaced.

is_installed() { [[ $(dpkg-query -W -f='${Status}' "$1" 2>/dev/null) == *" installed" ]]; }

may_install() {
  [[ -z ${OFFLIT_NO_INSTALL:-} ]] && have apt-get &&
    { ((EUID == 0)) || sudo -n true 2>/dev/null || { [[ -t 0 ]] && have sudo; }; }
}

as_root() { if ((EUID == 0)); then "$@"; else sudo "$@"; fi; }

update_system_lists() {
  [[ -z ${lists_are_fresh:-} ]] || return 0
  lists_are_fresh=yes
  quietly as_root apt-get update || say "apt-get update failed; using the lists at hand"
}

# A new package often needs its siblings at its own version, so prefer the one that they have.
pins_at_installed_versions() {
  cat /etc/apt/preferences 2>/dev/null || true
  dpkg-query -W -f='${db:Status-Status} ${source:Package} ${Version}\n' | sort -u |
    awk '$1 == "installed" {
      printf "\nPackage: src:%s\nPin: version %s\nPin-Priority: 999\n", $2, $3
    }'
}

# Installs the packages that are missing. Where it cannot, it says why and returns 1.
install_packages() {
  local package missing=() pins status=0
  for package; do is_installed "$package" || missing+=("$package"); done
  ((${#missing[@]})) || return 0
  if ! may_install; then
    say "packages cannot be installed from here; on Debian, run as root:"
    say "  apt-get install ${missing[*]}"
    return 1
  fi
  say "about to install with apt-get (OFFLIT_NO_INSTALL=1 forbids it): ${missing[*]}"
  pins=$(mktemp) || return
  pins_at_installed_versions >"$pins"
  add_packages "$pins" "${missing[@]}" || status=1
  rm -f "$pins"
  return "$status"
}

add_packages() {
  local options=(--no-install-recommends -o "Dir::Etc::Preferences=$1")
  local package offered=() changed
  shift
  update_system_lists
  for package; do
    if LC_ALL=C apt-cache policy "$package" | grep 'Candidate: [0-9]' >/dev/null; then
      offered+=("$package")
    else
      say "this system's package lists have no $package"
    fi
  done
  ((${#offered[@]})) || return 1
  # Where the pins leave no plan, the one without them names what stands in the way.
  apt-get -s install "${options[@]}" "${offered[@]}" &>/dev/null || options=(--no-install-recommends)
  # In apt's plan, the version that a package has now stands in brackets after its name.
  changed=$(LC_ALL=C apt-get -s install "${options[@]}" "${offered[@]}" |
    awk '/^(Remv|Purg) / || (/^Inst / && $3 ~ /^\[/) { print $2 }')
  if [[ -n $changed ]]; then
    say "nothing was installed, as apt-get would remove or upgrade: ${changed//$'\n'/ }"
    say "if you accept that, run as root: apt-get install ${offered[*]}"
    return 1
  fi
  quietly as_root env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y --no-remove "${options[@]}" "${offered[@]}" || {
    say "that failed; run as root: apt-get install ${offered[*]}"
    return 1
  }
  ((${#offered[@]} == $#))
}

# Each argument is PROGRAM:PACKAGE.
install_programs() {
  local pair needed=()
  for pair; do have "${pair%:*}" || needed+=("${pair##*:}"); done
  install_packages "${needed[@]}"
}

# The major version of the distribution's own GCC, if any. The arguments stand for apt-cache.
default_gcc_major() {
  "$@" depends gcc 2>/dev/null | sed -nE 's/.* gcc-([0-9]+)$/\1/p' | sed -n 1p || true
}

gcc_offload_packages() { printf '%s\n' "g++-$1" "gfortran-$1" "gcc-$1-offload-nvptx"; }

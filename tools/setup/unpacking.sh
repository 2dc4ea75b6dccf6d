# shellcheck shell=bash
# Fetches Debian packages into a folder, through package lists of its own. None of it needs root.

# Makes $1 a new, empty folder. rm's own guard would not stop at a bind mount.
start_afresh() {
  local mounted
  while read -r mounted; do
    printf -v mounted %b "$mounted"
    if [[ $mounted/ == "$1"/* ]]; then
      say "$mounted is a mount point; unmount it and try again"
      return 1
    fi
  done < <(findmnt --raw --noheadings --output TARGET)
  rm -rf --one-file-system -- "$1" && mkdir "$1"
}

# Makes $scratch, for as long as this shell lasts. Its path has no spaces for a build to trip on.
make_scratch() {
  local parent=${TMPDIR:-/tmp}
  [[ $parent =~ ^/[[:alnum:]/._-]*$ ]] || parent=/tmp
  scratch=$(mktemp -d -p "$parent" offlit-setup.XXXXXX) || return
  trap 'rm -rf "$scratch"' EXIT
}

# usage: private_apt apt-get|apt-cache ARGUMENT...
private_apt() {
  LC_ALL=C "$1" -o "Dir::State::Lists=$scratch/lists" -o "Dir::Cache=$scratch/cache" \
    -o "Dir::Etc::SourceList=$scratch/sources.list" "${@:2}"
}

# Reads the system's archives, and those of any further lines for sources.list.
update_private_lists() {
  have apt-get || {
    say "this comes from Debian's packages, and needs apt-get"
    return 1
  }
  mkdir -p "$scratch/lists/partial" "$scratch/cache/archives/partial" || return
  { cat /etc/apt/sources.list 2>/dev/null; printf '\n%s' "$@"; echo; } >"$scratch/sources.list"
  # One dead archive is no obstacle while another has the packages.
  quietly private_apt apt-get update || true
}

# The arguments stand for apt-get. Prints nothing if it knows no Debian mirror.
debian_mirrors() {
  # shellcheck disable=SC2016 # apt's own placeholder
  "$@" indextargets --format '$(REPO_URI)' 'Origin: Debian' 'Label: Debian' 2>/dev/null || true
}

offered_version() {
  private_apt apt-cache policy "$1" | sed -n 's/^ *Candidate: \([0-9]\)/\1/p'
}

# What the system lacks of these packages and of all that they need.
absent_packages() {
  private_apt apt-get -s install --no-install-recommends "$@" |
    awk '/^Inst / && $3 !~ /^\[/ { print $2 }'
}

# usage: unpack_packages TREE PACKAGE...
unpack_packages() {
  local tree=$1 folder file
  shift
  folder=$(mktemp -d -p "$scratch") || return
  (cd "$folder" && quietly private_apt apt-get download "$@") || return
  for file in "$folder"/*.deb; do
    # flang's static libraries take 700 MB, and serve only to build other compilers.
    dpkg-deb --fsys-tarfile "$file" | tar -x -C "$tree" --no-same-owner --no-wildcards-match-slash \
      --exclude='./usr/lib/llvm-22/lib/*.a' || return
  done
}

# offlit searches each TREE/programs, as it does PATH. So call this last, once they work.
offer_programs() {
  local tree=$1 program
  shift
  mkdir -p "$tree/programs" || return
  for program; do ln -sfn "../usr/bin/$program" "$tree/programs/$program" || return; done
}

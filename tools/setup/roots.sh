# shellcheck shell=bash
# Debian roots, made with debootstrap and entered with bubblewrap.

prepare_for_roots() {
  # Debian leaves debootstrap's folder off some users' PATH.
  PATH=$PATH:/usr/sbin
  install_programs debootstrap:debootstrap bwrap:bubblewrap || return
  quietly bwrap --dev-bind / / true || {
    say "bwrap cannot make a mount namespace here; a container needs the privilege for it"
    return 1
  }
}

# In namespaces of its own, debootstrap's mounts and processes end with it, however it ends. It
# also gets a path without spaces.
bootstrap() {
  local suite=$1 tree=$2 mirror
  # If the system has none, the choice is debootstrap's.
  mirror=$(debian_mirrors apt-get | sed -n '/^https\?:/{p;q}')
  say "about to make a Debian $suite root in $tree (downloads about 40 MB)"
  start_afresh "$tree" &&
    quietly bwrap --dev-bind / / --tmpfs /tmp --dev-bind "$tree" /tmp/root --chdir / \
      --unshare-pid --proc /proc --die-with-parent --unsetenv TMPDIR \
      debootstrap --variant=minbase --force-check-gpg "$suite" /tmp/root ${mirror:+"$mirror"} &&
    touch "$tree/.intact"
}

# usage: in_root TREE COMMAND...
in_root() {
  local tree=$1
  shift
  bwrap --bind "$tree" / --dev /dev --unshare-pid --proc /proc --die-with-parent --chdir / \
    --ro-bind-try /etc/resolv.conf /etc/resolv.conf --ro-bind-try /etc/hosts /etc/hosts \
    --setenv PATH /usr/sbin:/usr/bin --unsetenv TMPDIR --unsetenv LD_LIBRARY_PATH \
    --setenv LC_ALL C --setenv DEBIAN_FRONTEND noninteractive "$@"
}

apt_get_in() { in_root "$1" apt-get --yes --no-install-recommends "${@:2}"; }

# shellcheck shell=bash
# The distribution's own GCC with NVIDIA offload, unpacked, for where it may not be installed.

set_up_system_gcc() {
  local tree=$1 major wanted packages driver
  update_private_lists || return
  major=$(default_gcc_major private_apt apt-cache)
  mapfile -t wanted < <(gcc_offload_packages "$major")
  if [[ -z $major || -z $(offered_version "${wanted[-1]}") ]]; then
    say "this system's package archives have no GCC with NVIDIA offload"
    return 1
  fi
  say "about to unpack GCC $major in $tree (downloads about 80 MB)"
  mapfile -t packages < <({
    parts_of_gcc "$major" "${wanted[@]}"
    absent_packages "${wanted[@]}"
    echo nvptx-tools
  } | sort -u)
  start_afresh "$tree" && unpack_packages "$tree" "${packages[@]}" &&
    quietly "$tree/usr/bin/gcc-$major" --version || return
  # The system may have no libgfortran for programs to load, so they get the static one.
  rm -f "$tree"/usr/lib/gcc/*/"$major"/libgfortran.so
  # The link looks for the offload compiler beside the name by which GCC was started.
  driver=$("$tree/usr/bin/gcc-$major" -dumpmachine)-accel-nvptx-none-gcc-$major
  offer_programs "$tree" "$driver" {gcc,g++,gfortran}-"$major" &&
    touch "$tree/.has-system-gcc" "$tree/.intact"
}

# Installed or not: GCC finds its parts relative to its driver, and they must be of one version.
parts_of_gcc() {
  local major=$1 needed
  shift
  mapfile -t needed < <(private_apt apt-cache depends --recurse --important "$@" | grep '^[a-z]')
  private_apt apt-cache show --no-all-versions "${needed[@]}" | awk -v source="gcc-$major" '
    $1 == "Package:" { package = $2 }
    ($1 == "Package:" || $1 == "Source:") && $2 == source { print package }'
}

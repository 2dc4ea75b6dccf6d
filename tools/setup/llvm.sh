# shellcheck shell=bash
# Debian's LLVM packages, unpacked: installed, their runtimes would replace the user's libomp.

# usage: unpack_llvm TREE MAJOR PACKAGE...
unpack_llvm() {
  local tree=$1 major=$2 libraries file
  shift 2
  find_llvm "$major" || return
  mapfile -t libraries < <(absent_packages "libllvm$major" | grep -vx "libllvm$major")
  # Unpacked, a library would not find one that it needs in turn.
  if may_install && install_packages "${libraries[@]}"; then libraries=(); fi
  unpack_packages "$tree" "$@" "${libraries[@]}" || return
  # LLVM's programs and libraries look here, so nothing needs LD_LIBRARY_PATH.
  for file in "$tree"/usr/lib/*-linux-gnu/lib*.so*; do
    [[ -f $file && ! -e $tree/usr/lib/llvm-$major/lib/${file##*/} ]] || continue
    ln -sfr "$file" "$tree/usr/lib/llvm-$major/lib/${file##*/}" || return
  done
}

# Debian 12 has LLVM 22 only in its security archive, which not every system lists.
find_llvm() {
  local mirror codename
  update_private_lists || return
  [[ -z $(offered_version "clang-$1") ]] || return 0
  mirror=$(debian_mirrors private_apt apt-get | sed -n 1p)
  codename=$(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)
  [[ -z $mirror ]] || update_private_lists "deb ${mirror%/}-security $codename-security main"
  [[ -n $(offered_version "clang-$1") ]] || {
    say "this system's package archives have no clang-$1"
    return 1
  }
}

set_up_clang_19() {
  local tree=$1
  if ! have micromamba; then
    say "clang-19 needs micromamba on PATH, to fetch CUDA 12.6's tools. It is one program: take it"
    say "from conda-forge's package 'micromamba', or see 'Micromamba Installation' in Mamba's manual"
    return 1
  fi
  say "about to unpack clang 19 and CUDA 12.6's tools in $tree (downloads about 90 MB)"
  start_afresh "$tree" &&
    unpack_llvm "$tree" 19 clang-19 clang-tools-19 libclang-common-19-dev libclang-cpp19 \
      libllvm19 libomp-19-dev libomp5-19 llvm-19-linker-tools &&
    unpack_cuda_12 "$tree" &&
    quietly "$tree/usr/lib/llvm-19/bin/clang" --version &&
    quietly "$tree/cuda/bin/ptxas" --version &&
    rm -rf "$tree/downloads" && touch "$tree/.has-clang-19" "$tree/.intact"
}

# clang 19's runtime does not recognise what CUDA 13's nvlink makes.
unpack_cuda_12() {
  local tree=$1
  mkdir "$tree/downloads" || return
  # The package cache and the list of environments stay out of the user's home.
  quietly env HOME="$tree/downloads" CONDA_PKGS_DIRS="$tree/downloads/pkgs" \
    micromamba create --yes --root-prefix "$tree/downloads" --prefix "$tree/cuda" \
    --override-channels --channel conda-forge --no-deps \
    cuda-nvcc-tools=12.6 cuda-nvvm-tools=12.6 || return
  # clang takes a folder for CUDA only if it has include/, and reads the version from cuda.h.
  mkdir -p "$tree/cuda/include" &&
    echo '#define CUDA_VERSION 12060' >"$tree/cuda/include/cuda.h"
}

set_up_clang_22() {
  local tree=$1 llvm=$1/usr/lib/llvm-22
  install_programs cmake:cmake make:make c++:g++ python3:python3 xz:xz-utils || return
  say "about to unpack clang 22 and build its libomp in $tree (downloads about 300 MB)"
  start_afresh "$tree" &&
    unpack_llvm "$tree" 22 clang-22 clang-tools-22 libclang-common-22-dev libclang-cpp22 \
      libclang-rt-22-dev libllvm22 liboffload-22 liboffload-22-dev libomp-22-dev llvm-22 \
      llvm-22-linker-tools llvm-22-tools &&
    quietly "$llvm/bin/clang" --version || return
  { unpack_llvm_22_sources openmp cmake && build_libomp "$llvm"; } || {
    say "libomp 22 could not be had, and clang 22 gives false failures with an older one"
    rm -rf --one-file-system -- "$tree"
    return 1
  }
  # Programs built by hand must load these runtimes too. A $ marks what only a link uses.
  # shellcheck disable=SC2016
  echo '$-rpath $<CFGDIR>/../lib' >"$llvm/bin/$("$llvm/bin/clang" -dumpmachine).cfg" &&
    offer_programs "$tree" clang-22 clang++-22 FileCheck-22 &&
    touch "$tree/.has-clang-22" "$tree/.intact"
}

set_up_flang_22() {
  local tree=$1
  is_ready clang-22 || set_up_clang_22 "$tree" || return
  say "about to unpack flang 22 in $tree (downloads about 60 MB)"
  unpack_llvm "$tree" 22 flang-22 libflang-22-dev libmlir-22 &&
    quietly "$tree/usr/lib/llvm-22/bin/flang" --version &&
    offer_programs "$tree" flang-22 && touch "$tree/.has-flang-22"
}

# Puts these folders of the compiler's own release into $scratch/llvm-project. Not every mirror
# that lists the sources has them, and Debian 13's are the same file.
unpack_llvm_22_sources() {
  local release tarball archive archives mirror
  release=$(offered_version clang-22 | sed -E 's/^[0-9]+://; s/-[^-]*$//')
  tarball=llvm-toolchain-22_$release.orig.tar.xz
  mapfile -t archives < <(private_apt apt-cache madison clang-22 |
    sed -E 's/.*\| (\S+) (\S+)\/(\S+) .*/\1 \2 \3/')
  mirror=$(debian_mirrors private_apt apt-get | sed -n 1p)
  [[ -z $mirror ]] || archives+=("$mirror trixie main")
  for archive in "${archives[@]}"; do
    download_source "$archive" llvm-toolchain-22 "$tarball" 2>>"$scratch/sources.log" || continue
    XZ_OPT=--threads=0 tar -xf "$scratch/$tarball" -C "$scratch" --one-top-level=llvm-project \
      --strip-components=1 --no-same-owner --wildcards --no-wildcards-match-slash "${@/#/*/}"
    return
  done
  cat "$scratch/sources.log" >&2
  say "no archive gave $tarball"
  return 1
}

# usage: download_source 'URI SUITE COMPONENT' PACKAGE FILE
download_source() (
  cd "$scratch" && echo "deb-src $1" >source.list || exit
  apt_get=(private_apt apt-get -o "Dir::Etc::SourceList=$scratch/source.list"
    -o Dir::Etc::SourceParts=- -o APT::Get::List-Cleanup=false)
  quietly "${apt_get[@]}" update &&
    "${apt_get[@]}" source --print-uris "$2" | grep -F " $3 " >/dev/null &&
    quietly "${apt_get[@]}" source --download-only "$2"
)

# Debian 12 and 13 have no libomp 22, and pair clang 22 with libomp 19.
build_libomp() {
  local llvm=$1 folder=$scratch/libomp
  # Debian's libomptarget asks for it as libomp.so.5, and it looks beside itself for Archer.
  # shellcheck disable=SC2016 # the loader's own placeholder
  quietly env -u CFLAGS -u CXXFLAGS -u LDFLAGS cmake -S "$scratch/llvm-project/openmp" -B "$folder" \
    -DCMAKE_BUILD_TYPE=Release -DCMAKE_C_COMPILER="$llvm/bin/clang" \
    -DCMAKE_CXX_COMPILER="$llvm/bin/clang++" -DCMAKE_CXX_FLAGS="-ffile-prefix-map=$scratch/=" \
    -DLIBOMP_OMPD_SUPPORT=OFF -DOPENMP_ENABLE_OMPT_TOOLS=OFF \
    -DLIBOMP_LIBFLAGS=-Wl,-soname,libomp.so.5 \
    -DCMAKE_BUILD_WITH_INSTALL_RPATH=ON -DCMAKE_INSTALL_RPATH='$ORIGIN' &&
    quietly cmake --build "$folder" --target omp --parallel "$(nproc)" &&
    cp --remove-destination "$folder/runtime/src/libomp.so" "$llvm/lib/libomp.so.5"
}

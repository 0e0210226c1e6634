# shellcheck shell=bash disable=SC2154  # The set-up files share their variables.
# Finds or installs a C++20 compiler that nvcc accepts. Sets `cxx` (a command, as an array) and `cc`.

is_cxx20() {
  "$@" -std=c++20 -x c++ - -o "$scratch/probe" >"$scratch/compiler.log" 2>&1 <<'PROBE'
#include <version>
#if !__cpp_lib_concepts || !__cpp_lib_span || !__cpp_lib_bit_cast
#error "The standard library is older than C++20"
#endif
int main() {}
PROBE
}

nvcc_accepts() {
  [[ -n $nvcc ]] || return 0
  echo '__global__ void probe() {}' >"$scratch/probe.cu"
  "$nvcc" -std=c++20 -ccbin "$1" -c "$scratch/probe.cu" -o "$scratch/probe.o" >"$scratch/nvcc.log" 2>&1
}

# Another compiler does not help a toolkit that is too old or lacks its own files.
toolkit_is_at_fault() {
  ! is_supported_nvcc "$nvcc" || grep -q -e 'No such file' -e 'not found' "$scratch/nvcc.log"
}

# The compilers on this machine, best first.
compilers() {
  local name
  for name in c++ g++ g++-{15..11} clang++; do
    program_path "$name"
  done
  is_installed_here "$deps/gcc" && printf '%s\n' "$deps/gcc/bin/g++"
}

# Leaves the first C++20 compiler in `cxx` when nvcc accepts none.
find_compiler() {
  local path
  cxx=()
  while IFS= read -r path; do
    is_cxx20 "$path" || continue
    ((${#cxx[@]})) || cxx=("$path")
    nvcc_accepts "$path" </dev/null && cxx=("$path") && return
  done < <(compilers)
  return 1
}

# conda writes its prefix into GCC's spec files, where a bare space ends an argument.
escape_spaces_in_specs() {
  local file text
  [[ $1 == *" "* ]] || return 0
  for file in "$1"/lib/gcc/*/*/*specs; do
    [[ -f $file ]] || continue
    text=$(<"$file")
    # The file may be a hard link into conda's cache, so it is replaced, not rewritten.
    rm -- "$file" && printf '%s\n\n' "${text//"$1"/"${1// /\\ }"}" >"$file" || return
  done
}

install_compiler() {
  conda_install gcc "$deps/gcc" && escape_spaces_in_specs "$deps/gcc" && mark_installed "$deps/gcc"
}

# As in Meson, CXX is either one path or a command with arguments.
use_named_compiler() {
  if [[ -e $CXX ]]; then cxx=("$CXX"); else read -ra cxx <<<"$CXX"; fi
  cxx[0]=$(program_path "${cxx[0]-}") ||
    die "CXX is '$CXX', which is not a program." "Set it to a C++20 compiler, or unset it."
  is_cxx20 "${cxx[@]}" && return
  cat -- "$scratch/compiler.log"
  die "CXX is '$CXX', which cannot build C++20." "Set it to GCC 11 or later, or unset it."
}

# The C compiler that belongs to a C++ compiler, if it is there.
c_compiler_for() {
  local name=${1##*/}
  name=${name/clang++/clang}
  name=${name/g++/gcc}
  name=${name/c++/cc}
  [[ $name != "${1##*/}" ]] && program_path "${1%/*}/$name"
}

ensure_compiler() {
  local refused=
  if [[ -n ${CXX-} ]]; then
    use_named_compiler
    ((${#cxx[@]} > 1)) || nvcc_accepts "${cxx[0]}" </dev/null || refused=1
  elif ! find_compiler; then
    if ((${#cxx[@]})) && { toolkit_is_at_fault || is_installed_here "$deps/gcc"; }; then
      refused=1
    else
      ((${#cxx[@]})) && say "$nvcc accepts none of the installed compilers."
      install_compiler && find_compiler || refused=1
    fi
    ((${#cxx[@]})) || die_without "No C++20 compiler was found, and none could be installed." \
      "sudo apt-get install g++"
  fi
  [[ -z $refused ]] || say "$nvcc does not work with ${cxx[0]}. \`warpbook doctor\` says why."
  [[ ${cxx[0]} != "$deps"/* ]] || add_to_path "$deps/gcc/bin"
  # shellcheck disable=SC2034
  cc=${CC:-$(c_compiler_for "${cxx[0]}")}
  watched+=("${cxx[0]}")
}

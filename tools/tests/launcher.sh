#!/usr/bin/env bash
# Tests the launcher on made-up machines and prints TAP. Each test gets a copy of the launcher under
# a path with spaces, and a PATH of basic utilities and mocks. `launcher.sh NAME...` runs some tests.
# shellcheck disable=SC2317,SC2329  # Tests and mocks are called by name.
set -u

source_root=$(cd -- "$(dirname -- "$0")/../.." && pwd)
top=$(readlink -f -- "$(mktemp -d)")
trap 'rm -rf -- "$top"' EXIT

# ---- Mocks. Each logs its call to $M/calls. A file $M/fail-NAME makes NAME fail.

provide() { mkdir -p "${1%/*}" && cp "$M/../mock" "$1"; }

provide_headers() {
  local header
  while IFS='|' read -r header _; do
    header=$1/include/$header
    mkdir -p "${header%/*}" && echo new >"$header"
  done < <(grep '^[^#]' "$M/../setup/libraries.txt")
}

# A file beside a mock, NAME.version, overrides the version that it reports.
version() { if [[ -f $0.version ]]; then echo "$(<"$0.version")"; else echo "$1"; fi; }

mock_compiler() {
  local header folder
  [[ $(version 12) -ge 11 ]] || return
  [[ " $* " == *" -E "* ]] || return 0
  IFS='<>' read -r _ header _
  for folder in "$@" "$M/usr/include"; do
    [[ -f $folder/$header ]] || continue
    echo ". $folder/$header" >&2
    [[ $(<"$folder/$header") == new ]]
    return
  done
  return 1
}

# It is healthy unless its version is "unstartable", like Ubuntu's, or "blind".
mock_sanitizer() {
  case $(version healthy),${*: -1} in
    unstartable,*) echo "Unable to find injection library libsanitizer-collection.so" ;;
    *true) echo "Target application terminated before first instrumented API call" ;;
    healthy,overrun) echo "Invalid __global__ write of size 4 bytes" ;;
  esac
}

mock_nvcc() {
  [[ $* != *machine/probe.cu* ]] || provide "${*: -1}"
  [[ $1 == --version ]] && echo "Cuda compilation tools, release $(version 13.0), V0" && return
  [[ ! -f $3.version || $(<"$3.version") -le 14 ]] || { echo "unsupported GNU version" && return 1; }
}

# install_packages PREFIX PACKAGE...: as conda does, it records the hash of what it downloaded.
install_packages() {
  local prefix=$1 spec
  mkdir -p "$prefix/conda-meta"
  for spec in "${@:2}"; do
    [[ -f $M/tampered ]] || grep -F " $spec " "$M/../setup/packages.lock" >"$prefix/conda-meta/${spec//=/-}.json"
    case ${spec%%=*} in
      meson | ninja | mdbook | micromamba) provide "$prefix/bin/${spec%%=*}" ;;
      gxx) provide "$prefix/bin/g++" && provide "$prefix/bin/gcc" &&
        mkdir -p "$prefix/lib/gcc/x/12" && echo "-rpath $prefix/lib" >"$prefix/lib/gcc/x/12/specs" ;;
      cuda-nvcc-impl) provide "$prefix/bin/nvcc" ;;
      cuda-sanitizer-api) provide "$prefix/compute-sanitizer/compute-sanitizer" ;;
      doctest) provide_headers "$prefix" ;;
    esac
  done
}

mock_conda() {
  while [[ $1 != --prefix ]]; do shift; done
  echo "progress on standard output"
  install_packages "${@:2}"
  [[ ! -f $M/interrupt ]] || kill -KILL "$PPID"
}

mock_python() {
  [[ $1 != */install_micromamba.py ]] || { install_packages "$3" "$2" && return; }
  local requirements
  requirements=$(<"${*: -1}")
  echo "pip requires $requirements" >>"$M/calls"
  while [[ $1 != --target ]]; do shift; done
  [[ $requirements != nvidia-cuda-sanitizer-api* ]] ||
    provide "$2/nvidia/cu13/compute-sanitizer/compute-sanitizer"
}

mock_meson() {
  [[ $1 == --version ]] && version 1.4.1 && return
  [[ $1 == setup ]] || { [[ -f ${*: -1}/build.ninja || -f $2/build.ninja ]]; return; }
  [[ ! -f $M/broken-meson-build ]] || { echo "ERROR: a broken build file" && return 1; }
  echo "configured with CC=${CC-} CXX=$CXX" >>"$M/calls"
  echo "meson in the locale ${LC_ALL-}" >>"$M/calls"
  mkdir -p "$2/meson-private"
  : >"$2/build.ninja"
  rm -f "$2/runner/warpbook-learn"
  [[ ! -f $M/interrupt ]] || kill -KILL "$PPID"
}

mock_ninja() {
  [[ $1 == --version ]] && version 1.11.1 && return
  [[ -f $2/$3 ]] && echo "ninja: no work to do." && return
  echo "[1/1] Linking"
  [[ ${*: -1} == -n ]] && return
  flock -n "$2/.warpbook-lock" true && echo "built without the lock" >>"$M/calls"
  [[ ! -f $M/broken-source ]] && provide "$2/$3"
}

mock_runner() {
  printf '[%s]' "$@"
  echo
  echo "runner in $PWD with PATH=$PATH" >>"$M/calls"
  echo "runner in the locale ${LC_ALL-}" >>"$M/calls"
  flock -n "${0%/runner/*}/.warpbook-lock" true || echo "lock still held" >>"$M/calls"
  [[ ${1-} != read ]] || cat
  return "${RUNNER_STATUS:-0}"
}

mock() {
  local name=${0##*/}
  echo "$name $*" >>"$M/calls"
  [[ ! -f $M/fail-$name ]] || { echo "$name went wrong" && return 1; }
  case $name in
    *++*) mock_compiler "$@" ;;
    micromamba | mamba | conda) mock_conda "$@" ;;
    python*) mock_python "$@" ;;
    compute-sanitizer) mock_sanitizer "$@" ;;
    gpu-probe) ;;
    nproc) echo "${OMP_NUM_THREADS:-16}" ;;
    mdbook) echo "mdbook v$(version 0.5.2)" ;;
    uname) if [[ $1 == -m ]]; then echo "${ARCHITECTURE:-x86_64}"; else version Linux; fi ;;
    nvidia-smi) echo "| Driver Version: 550.54   CUDA Version: $(version 13.0) |" ;;
    warpbook*) mock_runner "$@" ;;
    *) "mock_$name" "$@" ;;
  esac
}

{
  echo "#!$BASH"
  declare -f provide provide_headers install_packages version mock mock_{compiler,sanitizer,nvcc,conda,python,meson,ninja,runner}
  echo 'mock "$@"'
} >"$top/mock"
chmod +x "$top/mock"

cp -R "$source_root/tools/setup" "$top"
mkdir "$top/utilities"
ln -s "$BASH" "$top/utilities/bash"
for name in cat cksum cp flock grep head ln mkdir mv readlink rm sed sort stat tail true; do
  ln -s "$(type -P "$name")" "$top/utilities/$name"
done

# ---- Machines and assertions

add() { for name; do provide "$M/bin/$name"; done; }

# A machine that has everything.
make_machine() {
  M=$top/$1 checkout="$top/$1/my checkout"
  mkdir -p "$checkout/tools" "$M/elsewhere"
  cp "$source_root/warpbook" "$checkout"
  cp -R "$source_root/tools/setup" "$checkout/tools"
  sed -i "s,/usr/local/cuda,\"\$M\"/usr/local/cuda," "$checkout/tools/setup/toolkit.sh"
  add uname nproc c++ cc nvcc compute-sanitizer meson ninja micromamba python3
  provide_headers "$M/usr"
  launcher=$checkout/warpbook settings=()
  cd "$M/elsewhere" || exit
}

without() {
  for name; do
    if [[ $name == libraries ]]; then rm -r "${M:?}/usr/include"; else rm "$M/bin/$name"; fi
  done
}

start() {
  env -i M="$M" HOME="$M/home" PATH="$M/bin:$top/utilities" WARPBOOK_LIMITS_ROOT="$M" "${settings[@]}" "$@"
}

# put FILE LINE...
put() { mkdir -p "$M/${1%/*}" && printf '%s\n' "${@:2}" >"$M/$1"; }

# launch STATUS ARGUMENT...
launch() {
  local expected=$1 status=0
  shift
  : >"$M/calls"
  start "$launcher" "$@" >"$M/out" 2>"$M/err" || status=$?
  ((status == expected)) || fail "exit status $status, not $expected"
}

fail() {
  echo "$1"
  tail -n 15 "$M/err" "$M/calls"
  exit 1
}

holds() { grep -qF -- "$2" "$M/$1" || fail "$1 lacks: $2"; }
called() { holds calls "$1"; }
said() { holds err "$1"; }
not_called() { ! grep -qE -- "^($1)( |\$)" "$M/calls" || fail "called: $1"; }
printed() { [[ $(<"$M/out") == "$1" ]] || fail "printed: $(<"$M/out")"; }
installed_nothing() { not_called 'micromamba|python3'; }

stopped() {
  launch 2
  said "$1"
  said "Fix: "
  printed ""
}

# ---- Starting the runner

test_passes_arguments_input_folder_and_status() {
  settings=(RUNNER_STATUS=3)
  launch 3 read "a b" "" '*' <<<input
  printed $'[read][a b][][*]\ninput'
  called "runner in $M/elsewhere "
  installed_nothing
}

test_second_run_is_silent_and_probes_nothing() {
  without meson libraries nvcc
  launch 0 list
  printed "[list]"
  launch 0 doctor
  [[ ! -s $M/err ]] || fail "it spoke"
  not_called 'meson|c\+\+|nvcc|micromamba'
  called "PATH=$checkout/.deps/cuda/bin:$checkout/.deps/bin:"
}

test_works_through_a_symlink() {
  ln -s "../my checkout/warpbook" link
  launcher=./link
  launch 0
  called "meson setup $checkout/build $checkout"
}

test_builds_under_the_lock_and_releases_it() {
  launch 0
  not_called 'built without the lock|lock still held'
}

test_two_at_once_set_up_once() {
  without meson
  start "$launcher" >/dev/null 2>&1 &
  start "$launcher" >/dev/null 2>"$M/err" || fail "the second failed"
  wait $! || fail "the first failed"
  [[ $(grep -c -e '^micromamba' -e '^meson setup' "$M/calls") == 2 ]] || fail "set up twice"
}

test_refuses_other_systems() {
  echo Darwin >"$M/bin/uname.version"
  launch 2
  said "WSL 2"
}

test_tools_run_in_the_c_locale_and_the_runner_in_the_users() {
  settings=(LC_ALL=POSIX)
  launch 0
  called "meson in the locale C"
  called "runner in the locale POSIX"
}

test_the_whole_runner_is_used_once_it_is_built() {
  launch 0
  grep -q '^warpbook-learn ' "$M/calls" || fail "the smaller program did not run"
  provide "$checkout/build/runner/warpbook"
  launch 0
  grep -q '^warpbook ' "$M/calls" || fail "the whole program did not run"
}

test_json_needs_the_whole_runner() {
  launch 0 list --json
  grep -q '^warpbook list --json' "$M/calls" || fail "the whole program did not run"
}

test_the_first_check_is_built_with_the_runner_only_for_a_verdict() {
  launch 0 doctor
  not_called first_verdict
  rm "$checkout/build/runner/warpbook-learn"
  launch 0
  grep -q first_verdict "$M/calls" || fail "the first check was not built"
}

builds_with_jobs() {
  rm -f "$checkout/build/runner/warpbook-learn"
  launch 0
  grep -q -- " -j $1\$" "$M/calls" || fail "not built with -j $1"
}

test_jobs_fit_the_cores_and_the_available_memory() {
  settings=(OMP_NUM_THREADS=1)
  builds_with_jobs 16
  put proc/meminfo "MemTotal: 64000000 kB" "MemAvailable:    4000000 kB"
  builds_with_jobs 3
}

test_jobs_fit_nested_cgroups_v2() {
  put proc/self/cgroup 0::/job/step
  put sys/fs/cgroup/job/step/cpu.max "max 100000"
  put sys/fs/cgroup/job/step/memory.max max
  put sys/fs/cgroup/job/cpu.max "450000 100000"
  builds_with_jobs 5
  put sys/fs/cgroup/job/memory.high $((4 << 30))
  put sys/fs/cgroup/job/memory.stat "anon $((2 << 30))" "file $((1 << 30))"
  builds_with_jobs 2
  put sys/fs/cgroup/memory.max $((768 << 20))
  builds_with_jobs 1
}

test_jobs_fit_a_containers_cgroups_v1() {
  put proc/self/cgroup 5:cpu,cpuacct:/docker/1f 4:memory:/docker/1f
  put sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us -1
  put sys/fs/cgroup/cpu,cpuacct/cpu.cfs_period_us 100000
  put sys/fs/cgroup/memory/memory.limit_in_bytes 9223372036854771712
  builds_with_jobs 16
  put sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us 300000
  builds_with_jobs 3
  put sys/fs/cgroup/memory/memory.limit_in_bytes $((768 << 20))
  builds_with_jobs 1
}

# ---- Installing

test_the_documented_installation_works_on_a_fresh_clone() {
  without meson ninja libraries
  cd "$checkout" || exit
  # The page's first block, but for its last line, which starts the installed program.
  # shellcheck disable=SC2016  # The backquotes are Markdown's.
  sed -n '/^```sh/,/^warpbook init/{/^warpbook init/q;/^```/!p}' "$source_root/docs/installing.md" >"$M/commands"
  start bash -e "$M/commands" >"$M/out" 2>"$M/err" || fail "a command failed"
  called "meson install"
}

test_only_what_is_missing_or_old_is_installed_and_at_its_locked_version() {
  local packages
  echo 1.0.1 >"$M/bin/meson.version"
  echo old >"$M/usr/include/fmt/format.h"
  launch 0
  for group in meson libraries; do
    mapfile -t packages < <(sed -n "s/^$group \([^ ]*\) .*/\1/p" "$top/setup/packages.lock")
    called "--no-deps --override-channels -c conda-forge --prefix $checkout/.deps/$group ${packages[*]}"
  done
  [[ ! -e $checkout/.deps/cuda && ! -e $checkout/.deps/gcc ]] || fail "got too much"
}

test_a_package_with_another_hash_is_not_used() {
  without libraries
  touch "$M/tampered"
  stopped "does not have the SHA-256"
  stopped "could not be installed"
}

test_nothing_is_downloaded_for_another_processor() {
  without libraries
  settings=(ARCHITECTURE=aarch64)
  stopped "x86-64 only"
  installed_nothing
}

test_conda_is_found_through_its_shell_hook() {
  without micromamba meson
  provide "$M/base/conda"
  settings=("CONDA_EXE=$M/base/conda")
  launch 0
  called "conda create"
}

test_micromamba_is_downloaded_only_with_consent() {
  without micromamba meson
  stopped "WARPBOOK_YES=1"
  installed_nothing
  settings=(WARPBOOK_YES=1)
  launch 0 list
  printed "[list]"
  called "pip requires py-rattler=="
  called "--prefix $checkout/.deps/meson"
}

test_failed_install_names_cause_and_fix() {
  rm "$M/usr/include/archive.h"
  touch "$M/fail-micromamba"
  stopped "could not be installed: archive.h (3.3 or later)"
  said "apt-get install libarchive-dev"
  without meson
  stopped "Meson 1.4.1 or later is missing"
}

test_mdbook_is_fetched_once_and_only_for_the_book() {
  add mdbook
  echo 0.4.52 >"$M/bin/mdbook.version"
  for command in check "book --help"; do
    # shellcheck disable=SC2086  # It is a list of words.
    launch 0 $command
    installed_nothing
  done
  touch "$M/fail-micromamba"
  launch 0 book
  called "with PATH=$M/bin:"
  rm "$M/fail-micromamba"
  launch 0 book
  called "with PATH=$checkout/.deps/mdbook/bin:"
  launch 0 book
  installed_nothing
}

# ---- The toolkit and the compiler

test_toolkit_search_order() {
  provide "$M/usr/local/cuda/bin/nvcc"
  provide "$M/home-cuda/bin/nvcc"
  settings=("CUDA_HOME=$M/home-cuda")
  launch 0
  called "-Dnvcc=$M/bin/nvcc"
  echo 11.5 >"$M/bin/nvcc.version"
  touch -d 2001-01-01 "$M/bin/nvcc"
  launch 0
  called "-Dnvcc=$M/home-cuda/bin/nvcc"
  settings=()
  launch 0
  called "-Dnvcc=$M/usr/local/cuda/bin/nvcc"
  installed_nothing
}

test_toolkit_fits_the_driver() {
  local pair
  without nvcc
  add nvidia-smi
  for pair in 12.4:12.4 12.5:12.4 13.0:13.0 11.8:12.0 14.1:13.0; do
    echo "${pair%:*}" >"$M/bin/nvidia-smi.version"
    rm -rf "$checkout/.deps"
    launch 0
    called "cuda-version=${pair#*:}="
  done
}

test_toolkit_version_can_be_capped() {
  without nvcc
  settings=(WARPBOOK_CUDA=twelve)
  stopped WARPBOOK_CUDA
  settings=(WARPBOOK_CUDA=12.9)
  launch 0
  called "cuda-version=12.9="
}

test_without_a_toolkit_it_builds_and_doctor_retries() {
  without nvcc
  touch "$M/fail-micromamba"
  launch 0
  said "Going on without one"
  not_called 'meson .*-Dnvcc.*'
  rm "$M/fail-micromamba"
  launch 0 list
  installed_nothing
  launch 0 doctor
  called "-Dnvcc=$checkout/.deps/cuda/bin/nvcc"
}

test_prefers_an_installed_compiler_that_nvcc_accepts() {
  echo 15 >"$M/bin/c++.version"
  add g++-13 gcc-13
  launch 0
  called "CC=$M/bin/gcc-13 CXX=$M/bin/g++-13"
  installed_nothing
}

test_installs_a_compiler_when_nvcc_accepts_none() {
  echo 15 >"$M/bin/c++.version"
  launch 0
  called "CXX=$checkout/.deps/gcc/bin/g++"
  holds "my checkout/.deps/gcc/lib/gcc/x/12/specs" 'my\ checkout'
}

test_keeps_a_named_compiler_that_nvcc_refuses() {
  echo 15 >"$M/bin/c++.version"
  settings=(CXX=c++)
  launch 0
  said "does not work with"
  installed_nothing
}

# ---- compute-sanitizer

# The checkout's path has a space, so it is a copy in the cache.
uses_own_sanitizer() {
  local copies=("$M"/home/.cache/warpbook/*/compute-sanitizer)
  [[ $top == *" "* ]] || called "-Dsanitizer=${copies[0]}"
}

test_sanitizer_runs_from_a_path_without_spaces() {
  without compute-sanitizer
  launch 0
  uses_own_sanitizer
  rm -rf "$M/home/.cache"
  launch 0
  installed_nothing
  [[ $top == *" "* ]] || compgen -G "$M/home/.cache/warpbook/*/compute-sanitizer" || fail "no copy"
}

test_sanitizer_fits_the_driver_or_else_the_toolkit() {
  local pair
  without compute-sanitizer
  echo 12.4 >"$M/bin/nvcc.version"
  launch 0
  called "cuda-sanitizer-api=12.4."
  add nvidia-smi
  for pair in 12.5:12.6 12.9:12.9 13.0:13.1; do
    echo "${pair%:*}" >"$M/bin/nvidia-smi.version"
    rm -r "$checkout/.deps" "$checkout/build"
    launch 0
    called "cuda-sanitizer-api=${pair#*:}."
    uses_own_sanitizer
  done
}

test_without_conda_only_cuda_13_gets_a_sanitizer_by_pip() {
  without compute-sanitizer micromamba
  add nvidia-smi
  launch 0
  called "pip requires nvidia-cuda-sanitizer-api==13.4."
  uses_own_sanitizer
  rm -r "$checkout/.deps" "$checkout/build"
  echo 12.4 >"$M/bin/nvidia-smi.version"
  launch 0
  installed_nothing
  said "No working compute-sanitizer"
}

test_sanitizer_that_cannot_start_is_replaced() {
  echo unstartable >"$M/bin/compute-sanitizer.version"
  launch 0
  called "cuda-sanitizer-api=13."
  uses_own_sanitizer
}

test_sanitizer_that_misses_a_bug_under_a_new_driver_is_replaced_by_doctor() {
  add nvidia-smi
  launch 0
  installed_nothing
  echo blind >"$M/bin/compute-sanitizer.version"
  echo 13.2 >"$M/bin/nvidia-smi.version"
  launch 0 doctor
  called "cuda-sanitizer-api=13.2."
  uses_own_sanitizer
}

test_named_sanitizer_is_left_alone() {
  without compute-sanitizer
  settings=(WARPBOOK_SANITIZER=/mine)
  launch 0
  installed_nothing
  settings=()
  launch 0
  uses_own_sanitizer
}

# ---- Noticing and repairing

test_only_doctor_repeats_a_failed_download() {
  local tool
  for tool in nvcc compute-sanitizer; do
    make_machine "offline-$tool"
    without "$tool"
    touch "$M/fail-micromamba" "$M/fail-python3"
    launch 0 list
    settings=(CXX=c++)
    launch 0 list
    installed_nothing
    launch 0 doctor
    called "micromamba create"
  done
}

test_changed_settings_reconfigure() {
  launch 0
  provide_headers "$PWD/my libs"
  provide "$PWD/my cuda/nvcc"
  provide "$PWD/my gcc/g++"
  settings=("WARPBOOK_LIBRARIES=my libs")
  launch 0
  called "-Dlibraries=$PWD/my libs"
  settings+=("WARPBOOK_NVCC=my cuda/nvcc")
  launch 0
  called "-Dnvcc=$PWD/my cuda/nvcc"
  settings+=("CXX=$PWD/my gcc/g++")
  launch 0
  called "CXX=$PWD/my gcc/g++"
  settings+=(WARPBOOK_BUILD=build-other)
  launch 0
  called "meson setup $checkout/build-other"
}

test_bad_settings_are_named() {
  local setting
  : >"$checkout/meson.build"
  add g++-9
  echo 9 >"$M/bin/g++-9.version"
  for setting in WARPBOOK_NVCC=/nowhere WARPBOOK_LIBRARIES=/nowhere CXX=nothing CXX=g++-9 WARPBOOK_BUILD=.; do
    settings=("$setting")
    stopped "${setting%=*}"
  done
}

test_reconfiguring_keeps_the_users_options() {
  launch 0
  printf '[options]\nnvcc = /old\nbuildtype = debug\n\n[properties]\nx = y\n' \
    >"$checkout/build/meson-private/cmd_line.txt"
  add g++
  settings=(CXX=g++)
  launch 0
  called "$checkout -Dbuildtype=debug -Dnvcc=$M/bin/nvcc"
}

test_moved_checkout_is_repaired() {
  without meson nvcc libraries
  launch 0
  mv "$checkout" "$M/moved"
  launcher=$M/moved/warpbook
  launch 0
  called "--prefix $M/moved/.deps/meson"
  called "meson setup $M/moved/build $M/moved -Dnvcc=$M/moved/.deps/cuda/bin/nvcc"
  not_called 'micromamba .* (cuda-nvcc-impl|doctest)=.*'
}

test_grading_an_archive_needs_no_network() {
  launch 0 list
  touch "$M/fail-micromamba" class.zip
  launch 0 grade class.zip
  not_called 'micromamba|python3|meson'
}

test_deleted_library_comes_back() {
  launch 0
  rm -r "$M/usr/include/CLI"
  launch 0
  called " cli11="
  called "meson setup"
}

test_interrupted_install_is_repeated() {
  without nvcc
  touch "$M/interrupt"
  launch 137
  rm "$M/interrupt"
  settings=("PATH=$checkout/.deps/cuda/bin:$M/bin:$top/utilities")
  launch 0
  called cuda-nvcc-impl
}

test_interrupted_configure_is_repeated() {
  touch "$M/interrupt"
  start "$launcher" 2>"$M/err" && fail "it was not interrupted"
  rm "$M/interrupt"
  launch 0
  called "meson setup"
}

test_failed_configure_shows_the_reason() {
  touch "$M/broken-meson-build"
  stopped "ERROR: a broken build file"
}

test_failed_build_stops_and_is_set_up_again() {
  touch "$M/broken-source"
  stopped "The runner did not build"
  rm "$M/broken-source"
  launch 0
  called "meson setup"
}

# ---- Running them

tests=("$@")
(($#)) || mapfile -t tests < <(compgen -A function test_)
echo "1..${#tests[@]}"
processes=()
for test in "${tests[@]}"; do
  (make_machine "$test" && "$test") </dev/null >"$top/$test.log" 2>&1 &
  processes+=($!)
done
failed=0
for i in "${!tests[@]}"; do
  title=${tests[i]#test_}
  if wait "${processes[i]}"; then
    echo "ok $((i + 1)) - ${title//_/ }"
  else
    echo "not ok $((i + 1)) - ${title//_/ }"
    sed 's/^/# /' "$top/${tests[i]}.log"
    failed=1
  fi
done
exit "$failed"

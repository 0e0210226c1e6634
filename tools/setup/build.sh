# shellcheck shell=bash disable=SC2154  # The set-up files share their variables.
# Configures the build folder and builds the runner, under the lock that the runner also takes.

# shellcheck source-path=SCRIPTDIR
source "$root/tools/setup/editor.sh" || exit 2

lock_build() {
  have flock || die "flock is missing." "Install util-linux."
  [[ ! -f $build/meson.build ]] ||
    die "WARPBOOK_BUILD names a source folder, $build." "Name a new folder, or unset it."
  { [[ -d $build ]] || mkdir -p -- "$build"; } && exec 9>>"$build/.warpbook-lock" && lock 9 && return
  die "Could not write to $build." "Set WARPBOOK_BUILD to a folder that you can write to."
}

unlock_build() {
  flock -u 9
  exec 9>&-
}

# The options that the user gave Meson for this folder, one -Dname=value a line.
user_options() {
  sed -n -e '/^\(nvcc\|sanitizer\|libraries\) =/d' -e '/^\[options\]/,/^\[/s/^\([^ ]*\) = /-D\1=/p' \
    "$build/meson-private/cmd_line.txt" 2>/dev/null
}

configure() {
  local stamp=$build/.warpbook-configured log=$build/.warpbook-configure.log wanted options compiler
  write_editor_settings
  compiler=${cxx[0]}
  ((${#cxx[@]} == 1)) || compiler=$CXX
  wanted=$(printf '%s\n' "$current_settings" "$cc" "${watched[@]}" && file_stamps)
  [[ -f $stamp && -f $build/build.ninja && $(<"$stamp") == "$wanted" ]] && return

  say "Configuring $build"
  mapfile -t options < <(user_options)
  # shellcheck disable=SC2206  # It is a list of words.
  options+=(${WARPBOOK_MESON_OPTIONS-})
  options+=(${library_prefix:+"-Dlibraries=$library_prefix"} ${nvcc:+"-Dnvcc=$nvcc"})
  options+=(${sanitizer:+"-Dsanitizer=$sanitizer"})
  # Meson keeps its compilers and paths for good, and its --wipe would delete the held lock.
  rm -rf -- "$stamp" "$build/meson-private" "$build/meson-info" "$build/build.ninja"
  if ! (
    [[ -z $cc ]] || export CC=$cc
    CXX=$compiler NINJA=$ninja "$meson" setup "$build" "$root" "${options[@]}"
  ) </dev/null >"$log" 2>&1; then
    tail -n 20 -- "$log"
    die "Meson could not configure $build." "Mend what it reports above. Its full output is in $log."
  fi
  printf '%s\n' "$wanted" >"$stamp"
}

# On a terminal, turns ninja's "[3/9]" lines into one bar.
show_progress() {
  [[ -t 1 ]] || { cat && return; }
  local line bar
  while IFS= read -r line; do
    if [[ $line =~ ^\[([0-9]+)/([0-9]+)\] ]]; then
      printf -v bar '%*s' $((30 * BASH_REMATCH[1] / BASH_REMATCH[2])) ''
      printf '\r[%-30s] %s of %s steps' "${bar// /#}" "${BASH_REMATCH[@]:1}"
    elif [[ $line != "ninja: Entering"* ]]; then
      printf '\r\e[K%s\n' "$line"
    fi
  done
  printf '\r\e[K'
}

# build_runner ARGUMENT...: sets `runner`. The smaller program builds the whole one when a command
# needs that.
build_runner() {
  runner=runner/warpbook
  [[ -f $build/$runner || " $* " == *" --json "* ]] || runner=runner/warpbook-learn
  local command=("$ninja" -C "$build" "$runner" runner/warpbook-device-query)
  is_built() { [[ $("${command[@]}" -n 2>&1 </dev/null) == *"no work to do"* ]]; }
  is_built && return
  say "Building the runner"
  local also=()
  [[ -f $build/$runner || ${1:-check} != check ]] || also=(-k 0 first_verdict)
  "${command[@]}" "${also[@]}" -j "$(job_count)" </dev/null | show_progress
  # If only the harness did not build, the runner can say why.
  ((PIPESTATUS[0] == 0)) || is_built && return
  # The cause may be a damaged build folder, so the next run starts from the beginning.
  forget_set_up
  rm -f -- "$build/.warpbook-configured"
  die "The runner did not build." \
    "Run this again to repeat the set-up. If it fails again, mend the error above or delete $build."
}

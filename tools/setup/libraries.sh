# shellcheck shell=bash disable=SC2154  # The set-up files share their variables.
# Checks that the libraries in libraries.txt are there, and otherwise installs all of them, so that
# they are versions that were tested together. Sets `library_prefix` from WARPBOOK_LIBRARIES.

# locate_header HEADER CONDITION: prints the file that meson.build would take, if it is new enough.
locate_header() {
  local includes=(${library_prefix:+-isystem "$library_prefix/include"}) trace
  ! is_installed "$deps/libraries" || includes+=(-isystem "$deps/libraries/include")
  trace=$(printf '#include <%s>\n#if !(%s)\n#error\n#endif\n' "$1" "$2" |
    "${cxx[@]}" -std=c++20 "${includes[@]}" -idirafter "$scratch" -E -H -x c++ - 2>&1 >/dev/null) &&
    sed -n 's/^\. //p' <<<"$trace" | tail -n 1
}

# Fails if any library is missing or too old, and lists those in `missing` and `missing_packages`.
find_libraries() {
  local header package version condition path found=()
  missing='' missing_packages=''
  : >"$scratch/config.h" # As in gather_libraries.sh.
  while IFS='|' read -r header _ _ package version condition; do
    if path=$(locate_header "$header" "$condition"); then
      found+=("$path")
    else
      missing+="${missing:+, }$header ($version or later)"
      missing_packages+=" $package"
    fi
  done < <(grep '^[^#]' "$root/tools/setup/libraries.txt")
  [[ -z $missing ]] && watched+=("${found[@]}" "$deps/libraries/.installed")
}

install_libraries() { conda_install libraries "$deps/libraries" && mark_installed "$deps/libraries"; }

ensure_libraries() {
  local missing missing_packages
  library_prefix=${WARPBOOK_LIBRARIES:+$(absolute "$WARPBOOK_LIBRARIES")}
  [[ -z $library_prefix || -d $library_prefix/include ]] ||
    die "WARPBOOK_LIBRARIES is '$WARPBOOK_LIBRARIES', which has no include folder." \
      "Set it to the folder that holds include/ and lib/, or unset it."
  find_libraries && return
  if install_libraries; then
    find_libraries || die "These libraries are too old or do not compile: $missing." \
      "Remove them from the prefix that WARPBOOK_LIBRARIES names, or unset it."
  else
    die_without "These libraries are missing or too old, and could not be installed: $missing." \
      "sudo apt-get install$missing_packages"
  fi
}

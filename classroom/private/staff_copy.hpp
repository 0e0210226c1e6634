// The staff copy: the workbook and an instructor's private folder, put together inside that folder.
// It has a build folder of its own, so nothing private ever enters the workbook's.
#pragma once

#include "machine/setup.hpp"

namespace warpbook {

// Brings the staff copy up to date, and returns its root. Throws Error.
Path assemble_staff_copy(const Setup& setup, const Path& private_folder);

inline constexpr const char* staff_place = ".warpbook/staff";
inline Path private_folder_around(const Path& root) { return root.parent_path().parent_path(); }
inline bool is_staff_copy(const Path& root) {
  return private_folder_around(root) / staff_place == root;
}

// The same tools, with that copy's exercises and checks. Configures its build folder if need be.
Setup setup_for_staff_copy(Setup setup, const Path& root);

}  // namespace warpbook

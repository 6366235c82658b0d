#pragma once

#include <filesystem>
#include <string_view>

namespace hayago {

/// Creates or replaces a file in one step, and grants no permission beyond `at_most`. Throws
/// std::system_error and leaves it as it was if that cannot be done.
void replace_file(const std::filesystem::path& path, std::string_view bytes,
                  std::filesystem::perms at_most = std::filesystem::perms::all);

/// Throws now what `replace_file` would throw for want of permission.
void check_replaceable(const std::filesystem::path& path);

/// Removes the drafts that a process left in the folder when it was killed.
void clear_stale_drafts(const std::filesystem::path& folder);

}  // namespace hayago

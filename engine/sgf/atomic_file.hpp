#pragma once

#include <filesystem>
#include <string_view>

namespace hayago {

/// Creates or replaces a file in one step. Throws std::system_error and leaves it as it was if
/// that cannot be done.
void replace_file(const std::filesystem::path& path, std::string_view bytes);

}  // namespace hayago

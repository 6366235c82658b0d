#include "engine/sgf/atomic_file.hpp"

#include <cerrno>
#include <cstdio>
#include <fstream>
#include <string>
#include <system_error>

namespace hayago {
namespace {

namespace fs = std::filesystem;

/// Streams report no cause, but the calls beneath them leave one in errno.
std::system_error last_system_error() { return {errno, std::generic_category()}; }

/// A new file beside its target, since renaming is atomic only within one file system.
/// Unless it replaces the target, it is removed again.
class Draft {
public:
    explicit Draft(const fs::path& target) : target_{target} {
        for (int attempt = 0; file_ == nullptr; ++attempt) {
            path_ = target.parent_path() / (".hayago-" + std::to_string(attempt) + ".tmp");
            file_ = std::fopen(path_.string().c_str(), "wbx");  // Never another writer's draft.
            if (file_ == nullptr && errno != EEXIST) throw last_system_error();
        }
    }
    Draft(const Draft&) = delete;
    Draft& operator=(const Draft&) = delete;
    ~Draft() {
        std::error_code ignored;
        if (!path_.empty()) fs::remove(path_, ignored);
    }

    void replace_target(std::string_view text) && {
        const bool written = std::fwrite(text.data(), 1, text.size(), file_) == text.size();
        if (std::fclose(file_) != 0 || !written) throw last_system_error();
        if (fs::exists(target_)) fs::permissions(path_, fs::status(target_).permissions());
        fs::rename(path_, target_);
        path_.clear();
    }

private:
    fs::path target_;
    fs::path path_;
    std::FILE* file_ = nullptr;
};

}  // namespace

void replace_file(const fs::path& path, std::string_view bytes) {
    if (!fs::exists(path)) return Draft{path}.replace_target(bytes);
    // Renaming would replace even a device or a read-only file, and a link instead of what it
    // names.
    if (!fs::is_regular_file(path)) {
        throw std::system_error{std::make_error_code(std::errc::invalid_argument), path.string()};
    }
    if (!std::ofstream{path, std::ios::app}) throw last_system_error();
    Draft{fs::canonical(path)}.replace_target(bytes);
}

}  // namespace hayago

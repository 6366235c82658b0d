// Records on disk.

#include <cerrno>
#include <cstdio>
#include <fstream>
#include <system_error>

#include <hayago/sgf.hpp>

namespace hayago::sgf {
namespace {

namespace fs = std::filesystem;

/// Streams report no cause, but the calls beneath them leave one in errno.
Error last_system_error() { return Error{std::generic_category().message(errno)}; }

/// False if there is nothing at `path`. A pipe or a device might block, or never end.
bool is_existing_file(const fs::path& path) {
    if (path.empty()) throw Error{"the file has no name"};
    const fs::file_status status = fs::status(path);
    if (!fs::exists(status)) return false;
    if (fs::is_directory(status)) throw Error{"it is a directory"};
    if (!fs::is_regular_file(status)) throw Error{"it is not a regular file"};
    return true;
}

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

/// Runs `action`, and puts the name of the file in front of any error.
template <class Action>
auto naming_file(const fs::path& path, Action action) {
    try {
        return action();
    } catch (const fs::filesystem_error& error) {
        throw Error{path.string() + ": " + error.code().message()};
    } catch (const Error& error) {
        throw Error{path.string() + ": " + error.what()};
    }
}

}  // namespace

Record load(const fs::path& path) {
    return naming_file(path, [&] {
        if (!is_existing_file(path)) throw Error{"there is no such file"};
        std::ifstream input{path, std::ios::binary};
        if (!input) throw last_system_error();
        return parse(input);
    });
}

void save(const fs::path& path, const Record& record) {
    naming_file(path, [&] {
        const std::string text = to_string(record);
        const bool replacing = is_existing_file(path);
        // Renaming would replace even a read-only file, and a link instead of what it names.
        if (replacing && !std::ofstream{path, std::ios::app}) throw last_system_error();
        Draft{replacing ? fs::canonical(path) : path}.replace_target(text);
    });
}

}  // namespace hayago::sgf

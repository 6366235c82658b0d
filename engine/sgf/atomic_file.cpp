#include "engine/sgf/atomic_file.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <fstream>
#include <string>
#include <system_error>
#include <utility>

#ifdef _WIN32
#include <io.h>
#else
#include <sys/file.h>
#endif

namespace hayago {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kDraftPrefix = ".hayago-";
constexpr std::string_view kDraftSuffix = ".tmp";

/// Streams report no cause, but the calls beneath them leave one in errno.
std::system_error last_system_error() { return {errno, std::generic_category()}; }

/// An open file. While one process holds a draft, no other removes it.
class OpenFile {
public:
    OpenFile() = default;
    OpenFile(const OpenFile&) = delete;
    OpenFile& operator=(const OpenFile&) = delete;
    ~OpenFile() { close(); }

    void close() {
        if (descriptor_ >= 0) ::close(std::exchange(descriptor_, -1));
    }

    void write(std::string_view bytes) const {
        while (!bytes.empty()) {
            const auto count =
                ::write(descriptor_, bytes.data(), static_cast<unsigned>(bytes.size()));
            if (count < 0 && errno != EINTR) throw last_system_error();
            if (count > 0) bytes.remove_prefix(static_cast<std::size_t>(count));
        }
        flush();
    }

#ifdef _WIN32
    // Windows itself refuses to remove a file that is open, or to rename it.
    bool create(const fs::path& path, fs::perms /*permissions*/) {
        descriptor_ =
            _wopen(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_BINARY, S_IREAD | S_IWRITE);
        return descriptor_ >= 0;
    }
    static bool seize(const fs::path& /*path*/) { return true; }
    void let_rename() { close(); }

private:
    void flush() const { _commit(descriptor_); }
#else
    /// False, with the cause in errno, if there is such a file already or none can be made.
    bool create(const fs::path& path, fs::perms permissions) {
        return open_and_hold(path, O_WRONLY | O_CREAT | O_EXCL, permissions);
    }
    /// False if another process holds the file.
    bool seize(const fs::path& path) {
        return open_and_hold(path, O_RDONLY | O_NOFOLLOW | O_NONBLOCK, fs::perms::none);
    }
    void let_rename() const {}

private:
    bool open_and_hold(const fs::path& path, int flags, fs::perms permissions) {
        descriptor_ = ::open(path.c_str(), flags | O_CLOEXEC, static_cast<mode_t>(permissions));
        if (descriptor_ < 0) return false;
        // Where there are no locks, a writer goes without, and nobody removes its draft.
        const bool is_held = flock(descriptor_, LOCK_EX | LOCK_NB) == 0 ||
                             (errno != EWOULDBLOCK && (flags & O_CREAT) != 0);
        // Before the lock, another process may have removed the file and made its own.
        struct stat opened {};
        struct stat named {};
        if (is_held && fstat(descriptor_, &opened) == 0 && lstat(path.c_str(), &named) == 0 &&
            opened.st_ino == named.st_ino) {
            return true;
        }
        close();
        errno = EEXIST;
        return false;
    }

    // Otherwise a power cut could leave the new name on a file with nothing in it.
    void flush() const {
        if (fsync(descriptor_) != 0 && errno != EINVAL) throw last_system_error();
    }
#endif

    int descriptor_ = -1;
};

/// The file that replacing `path` would change. Renaming would replace even a device or a
/// read-only file, and a link instead of what it names.
fs::path target_of(const fs::path& path) {
    if (!fs::exists(path)) return path;
    if (!fs::is_regular_file(path)) {
        throw std::system_error{std::make_error_code(std::errc::invalid_argument), path.string()};
    }
    if (!std::ofstream{path, std::ios::app}) throw last_system_error();
    return fs::canonical(path);
}

/// A new file beside its target, since renaming is atomic only within one file system.
/// Unless it replaces the target, it is removed again.
class Draft {
public:
    Draft(const fs::path& path, fs::perms at_most) : target_{target_of(path)} {
        constexpr auto kReadAndWrite = static_cast<fs::perms>(0666);
        const bool is_new = !fs::exists(target_);
        const fs::perms permissions =
            (is_new ? kReadAndWrite : fs::status(target_).permissions()) & at_most;
        for (int number = 0;; ++number) {
            path_ = target_.parent_path() / kDraftPrefix;
            path_ += std::to_string(number).append(kDraftSuffix);
            if (file_.create(path_, permissions)) break;
            if (errno != EEXIST) throw last_system_error();
            if (number == 0) clear_stale_drafts(target_.parent_path());
        }
        std::error_code ignored;  // It then has fewer, by the umask.
        if (!is_new) fs::permissions(path_, permissions, ignored);
    }
    Draft(const Draft&) = delete;
    Draft& operator=(const Draft&) = delete;
    ~Draft() {
        file_.let_rename();
        std::error_code ignored;
        if (!path_.empty()) fs::remove(path_, ignored);
    }

    void replace_target(std::string_view bytes) && {
        file_.write(bytes);
        file_.let_rename();
        fs::rename(path_, target_);
        path_.clear();
    }

private:
    fs::path target_;
    fs::path path_;
    OpenFile file_;
};

}  // namespace

void replace_file(const fs::path& path, std::string_view bytes, fs::perms at_most) {
    Draft{path, at_most}.replace_target(bytes);
}

void check_replaceable(const fs::path& path) { const Draft unused{path, fs::perms::all}; }

void clear_stale_drafts(const fs::path& folder) {
    std::error_code ignored;
    for (const auto& entry : fs::directory_iterator{folder.empty() ? "." : folder, ignored}) {
        const fs::path& path = entry.path();
        const std::u8string letters = path.filename().u8string();
        const std::string name{letters.begin(), letters.end()};
        if (!name.starts_with(kDraftPrefix) || !name.ends_with(kDraftSuffix)) continue;
        if (name.find_first_not_of("0123456789", kDraftPrefix.size()) !=
            name.size() - kDraftSuffix.size()) {
            continue;
        }
        if (OpenFile stale; stale.seize(path)) fs::remove(path, ignored);
    }
}

}  // namespace hayago

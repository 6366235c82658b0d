// Records on disk.

#include <cerrno>
#include <fstream>
#include <system_error>

#include <hayago/sgf.hpp>

#include "engine/atomic_file.hpp"

namespace hayago::sgf {
namespace {

namespace fs = std::filesystem;

/// Refuses a pipe or a device, which might block or never end. False if there is nothing there.
bool check_file(const fs::path& path) {
    if (path.empty()) throw Error{"the file has no name"};
    const fs::file_status status = fs::status(path);
    if (!fs::exists(status)) return false;
    if (fs::is_directory(status)) throw Error{"it is a directory"};
    if (!fs::is_regular_file(status)) throw Error{"it is not a regular file"};
    return true;
}

/// Runs `action`, and puts the name of the file in front of any error.
template <class Action>
auto naming_file(const fs::path& path, Action action) {
    try {
        return action();
    } catch (const std::system_error& error) {
        throw Error{path.string() + ": " + error.code().message()};
    } catch (const Error& error) {
        throw Error{path.string() + ": " + error.what()};
    }
}

}  // namespace

Record load(const fs::path& path) {
    return naming_file(path, [&] {
        if (!check_file(path)) throw Error{"there is no such file"};
        std::ifstream input{path, std::ios::binary};
        if (!input) throw std::system_error{errno, std::generic_category()};
        return parse(input);
    });
}

void save(const fs::path& path, const Record& record) {
    naming_file(path, [&] {
        const std::string text = to_string(record);
        check_file(path);
        replace_file(path, text);
    });
}

}  // namespace hayago::sgf

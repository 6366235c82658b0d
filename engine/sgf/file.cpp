// Records on disk.

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <system_error>

#include <hayago/sgf_tree.hpp>

#include "engine/sgf/atomic_file.hpp"
#include "engine/sgf/source.hpp"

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

std::ifstream open_file(const fs::path& path) {
    if (!check_file(path)) throw Error{"there is no such file"};
    std::ifstream input{path, std::ios::binary};
    if (!input) throw std::system_error{errno, std::generic_category()};
    return input;
}

void write_file(const fs::path& path, const std::string& bytes) {
    check_file(path);
    replace_file(path, bytes);
}

}  // namespace

Record load(const fs::path& path) {
    return naming_file(path, [&] {
        std::ifstream input = open_file(path);
        return parse(input);
    });
}

Collection load_collection(const fs::path& path) {
    return naming_file(path, [&] {
        std::ifstream input = open_file(path);
        const auto size = std::min<std::uintmax_t>(fs::file_size(path), kMostBytesRead);
        std::string bytes(static_cast<std::size_t>(size), '\0');
        if (!input.read(bytes.data(), std::ssize(bytes))) throw Error{"it cannot be read"};
        return parse_collection(bytes);
    });
}

void save(const fs::path& path, const Record& record) {
    naming_file(path, [&] { write_file(path, to_string(record)); });
}

void save_collection(const fs::path& path, const Collection& collection) {
    naming_file(path, [&] { write_file(path, write_collection(collection)); });
}

}  // namespace hayago::sgf

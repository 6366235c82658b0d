#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <fstream>
#include <stdexcept>
#include <string>
#include <string_view>

namespace hayago::playout {

/// Appends an integer, lowest byte first.
template <class Integer>
void put(std::string& bytes, Integer value) {
    for (std::size_t i = 0; i < sizeof value; ++i) bytes += static_cast<char>(value >> (8 * i));
}

/// Reads an integer off the front of `bytes`.
template <class Integer>
Integer take(std::string_view& bytes) {
    if (bytes.size() < sizeof(Integer)) throw std::runtime_error("it is cut short");
    std::uint32_t value = 0;
    for (std::size_t i = 0; i < sizeof(Integer); ++i) {
        value |= std::uint32_t{static_cast<std::uint8_t>(bytes[i])} << (8 * i);
    }
    bytes.remove_prefix(sizeof(Integer));
    return static_cast<Integer>(value);
}

/// A kind of file: a magic word, a version, a checksum and a body. What reads one throws
/// std::runtime_error, saying what is wrong.
struct FileFormat {
    std::string_view name;
    std::string_view magic;
    std::uint32_t version;
    std::size_t most_mebibytes;

    [[nodiscard]] std::string wrap(std::string_view body) const;
    [[nodiscard]] std::string_view unwrap(std::string_view file) const;
    [[nodiscard]] std::size_t most_bytes() const { return most_mebibytes << 20U; }
    /// No more than `unwrap` needs to refuse it.
    [[nodiscard]] std::string read(std::istream& file) const;

    /// Returns what `decode` makes of the open file. Its errors name the file.
    template <class Decode>
    [[nodiscard]] auto load(const std::filesystem::path& path, Decode decode) const {
        try {
            std::ifstream file = open(path);
            return decode(file);
        } catch (const std::runtime_error& error) {
            throw std::runtime_error("cannot load " + std::string{name} + " from " + path.string() +
                                     ": " + error.what());
        }
    }
    [[nodiscard]] static std::ifstream open(const std::filesystem::path& path);
};

}  // namespace hayago::playout

#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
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
    [[nodiscard]] std::string read(const std::filesystem::path& path) const;

    /// Its errors name the file.
    template <class Content>
    [[nodiscard]] std::shared_ptr<const Content> load(const std::filesystem::path& path,
                                                      Content (*decode)(std::string_view)) const {
        try {
            return std::make_shared<const Content>(decode(read(path)));
        } catch (const std::runtime_error& error) {
            throw std::runtime_error("cannot load " + std::string{name} + " from " + path.string() +
                                     ": " + error.what());
        }
    }
};

}  // namespace hayago::playout

#include "playout/core/binary_file.hpp"

namespace hayago::playout {
namespace {

/// FNV-1a.
std::uint32_t checksum(std::string_view bytes) {
    std::uint32_t sum = 2166136261U;
    for (const char byte : bytes) sum = (sum ^ static_cast<std::uint8_t>(byte)) * 16777619U;
    return sum;
}

}  // namespace

std::string FileFormat::wrap(std::string_view body) const {
    std::string file{magic};
    put(file, version);
    put(file, checksum(body));
    return file.append(body);
}

std::string_view FileFormat::unwrap(std::string_view file) const {
    if (file.size() > most_bytes()) {
        throw std::runtime_error("it is larger than " + std::to_string(most_mebibytes) + " MiB");
    }
    if (!file.starts_with(magic)) {
        throw std::runtime_error("it is not a hayago " + std::string{name} + " file");
    }
    std::string_view body = file.substr(magic.size());
    if (const auto found = take<std::uint32_t>(body); found != version) {
        throw std::runtime_error("it has format version " + std::to_string(found) +
                                 ", and this hayago reads " + std::to_string(version));
    }
    const auto expected = take<std::uint32_t>(body);
    if (checksum(body) != expected) {
        throw std::runtime_error("it is damaged or cut short: the checksum does not match");
    }
    return body;
}

std::string FileFormat::read(std::istream& file) const {
    std::string bytes(most_bytes() + 1, '\0');
    bytes.resize(file.read(bytes.data(), std::ssize(bytes)).gcount());
    return bytes;
}

std::ifstream FileFormat::open(const std::filesystem::path& path) {
    std::error_code ignored;
    if (!std::filesystem::is_regular_file(path, ignored)) {
        throw std::runtime_error("there is no such file");
    }
    std::ifstream file{path, std::ios::binary};
    if (!file) throw std::runtime_error("it cannot be opened");
    return file;
}

}  // namespace hayago::playout

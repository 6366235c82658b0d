#include "gtp/network_file.hpp"

#include <stdexcept>

#include <fmt/core.h>
#include <zlib.h>

namespace hayago::gtp {
namespace {

std::size_t unpack_some(gzFile file, std::span<char> room) {
    const int count = gzread(file, room.data(), static_cast<unsigned>(room.size()));
    int status = Z_OK;
    gzerror(file, &status);
    if (status == Z_OK) return static_cast<std::size_t>(count);
    if (status == Z_ERRNO) throw std::runtime_error("it cannot be read");
    throw std::runtime_error(status == Z_BUF_ERROR ? "it is cut short"
                                                   : "it is damaged: it does not unpack");
}

}  // namespace

std::shared_ptr<const playout::Network> load_packed_network(const std::filesystem::path& path) try {
    if (!std::filesystem::is_regular_file(path)) throw std::runtime_error("there is no such file");
#ifdef _WIN32
    const std::unique_ptr<gzFile_s, int (*)(gzFile)> file{gzopen_w(path.c_str(), "rb"), gzclose};
#else
    const std::unique_ptr<gzFile_s, int (*)(gzFile)> file{gzopen(path.c_str(), "rb"), gzclose};
#endif
    if (!file) throw std::runtime_error("it cannot be opened");
    gzbuffer(file.get(), 1U << 17U);
    return read_network([&](std::span<char> room) { return unpack_some(file.get(), room); });
} catch (const std::runtime_error& error) {
    throw std::runtime_error(
        fmt::format("cannot load network from {}: {}", path.string(), error.what()));
} catch (const std::bad_alloc&) {
    throw std::runtime_error(
        fmt::format("cannot load network from {}: there is too little memory", path.string()));
}

}  // namespace hayago::gtp

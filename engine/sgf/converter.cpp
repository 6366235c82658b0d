#include "engine/sgf/converter.hpp"

#include <iconv.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdint>

namespace hayago::sgf {

Converter::Converter(const std::string& from, const std::string& to, std::string_view replacement)
    : unit_{from.starts_with("UTF-16") ? 2U : 1U}, replacement_{replacement} {
    iconv_t opened = iconv_open(to.c_str(), from.c_str());
    if (reinterpret_cast<std::intptr_t>(opened) == -1) return;
    handle_.reset(opened, iconv_close);
    is_exact_ = true;
}

std::string Converter::add(std::string_view bytes) {
    pending_ += bytes;
    return convert_pending(false);
}

std::string Converter::finish(std::string_view bytes) {
    pending_ += bytes;
    return convert_pending(true);
}

std::string Converter::convert_pending(bool is_last) {
    std::string converted;
    if (!is_known()) return converted;
    char* in = pending_.data();
    std::size_t in_left = pending_.size();
    // Gives errno, or 0. With no input, iconv writes out what it holds, such as a letter that an
    // accent might have followed.
    const auto pour = [&](char** from) {
        std::array<char, 256> buffer{};
        char* out = buffer.data();
        std::size_t out_left = buffer.size();
        const std::size_t result =
            iconv(static_cast<iconv_t>(handle_.get()), from, &in_left, &out, &out_left);
        const int error = result == static_cast<std::size_t>(-1) ? errno : 0;
        converted.append(buffer.data(), out);
        return error;
    };
    while (in_left > 0) {
        const int error = pour(&in);
        if (error == 0 || error == E2BIG) continue;
        if (error == EINVAL && !is_last) break;
        converted += replacement_;
        is_exact_ = false;
        const std::size_t skipped = std::min(unit_, in_left);
        in += skipped;
        in_left -= skipped;
    }
    pending_.erase(0, pending_.size() - in_left);
    if (is_last) pour(nullptr);
    return converted;
}

}  // namespace hayago::sgf

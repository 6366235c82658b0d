#include "engine/sgf/source.hpp"

#include <algorithm>
#include <istream>
#include <utility>

#include <hayago/sgf.hpp>

#include "engine/sgf/text.hpp"

namespace hayago::sgf {

std::string_view Source::view(std::size_t offset, std::size_t length) {
    if (offset + length > readable_) reach(offset + length - 1);
    return std::string_view{buffer_}.substr(start_ + offset, length);
}

void Source::discard(std::size_t length) {
    start_place_ = place_of(length);
    start_ += length;
    readable_ = std::min(buffer_.size() - start_, kMaxBytes);
}

void Source::fail(std::size_t offset, const std::string& what) const {
    const auto [line, column] = place_of(offset);
    throw Error{"line " + std::to_string(line) + ", column " + std::to_string(column) + ": " +
                what};
}

Source::Place Source::place_of(std::size_t offset) const {
    const std::string_view before = std::string_view{buffer_}.substr(start_, offset);
    const auto line_ends = static_cast<std::size_t>(std::ranges::count(before, '\n'));
    if (line_ends == 0) return {start_place_.line, start_place_.column + before.size()};
    return {start_place_.line + line_ends, before.size() - before.rfind('\n')};
}

bool Source::reach(std::size_t offset) {
    while (start_ + offset >= buffer_.size()) {
        if (!read_chunk()) return false;
    }
    if (offset >= kMaxBytes) {
        fail(0,
             "the record is longer than the limit of " + std::to_string(kMaxBytes >> 20U) + " MiB");
    }
    readable_ = std::min(buffer_.size() - start_, kMaxBytes);
    return true;
}

bool Source::read_chunk() {
    if (!input_->good()) return false;
    std::string chunk(16'384, '\0');  // Even, so that no UTF-16 unit is split.
    input_->read(chunk.data(), std::ssize(chunk));
    if (input_->bad()) fail(buffer_.size() - start_, "the input cannot be read");
    chunk.resize(static_cast<std::size_t>(input_->gcount()));

    // Shifting only once half is spent keeps the cost linear.
    if (2 * start_ >= buffer_.size()) buffer_.erase(0, std::exchange(start_, 0));
    if (encoding_ == Encoding::Unknown) encoding_ = encoding_of(chunk);
    if (encoding_ == Encoding::Bytes) {
        buffer_ += chunk;
    } else {
        append_utf16(chunk);
    }
    return !chunk.empty();
}

/// By the byte-order mark or, without one, by the zero half of the first two characters.
Source::Encoding Source::encoding_of(std::string_view opening) {
    if (opening.starts_with("\xFF\xFE")) return Encoding::Utf16Little;
    if (opening.starts_with("\xFE\xFF")) return Encoding::Utf16Big;
    if (opening.size() < 4 || (opening[0] == 0) == (opening[1] == 0)) return Encoding::Bytes;
    if (opening[1] == 0 && opening[3] == 0) return Encoding::Utf16Little;
    if (opening[0] == 0 && opening[2] == 0) return Encoding::Utf16Big;
    return Encoding::Bytes;
}

void Source::append_utf16(std::string_view bytes) {
    const std::size_t high_byte = encoding_ == Encoding::Utf16Little ? 1 : 0;
    for (; bytes.size() >= 2; bytes.remove_prefix(2)) {
        const char32_t unit = static_cast<unsigned char>(bytes[high_byte]) * 256U +
                              static_cast<unsigned char>(bytes[1 - high_byte]);
        const char32_t high = std::exchange(high_surrogate_, 0);
        if ((unit & 0xFC00U) == 0xD800) {
            high_surrogate_ = unit;
        } else if ((unit & 0xFC00U) == 0xDC00 && high != 0) {
            append_utf8(buffer_, 0x10000 + ((high & 0x3FFU) << 10U) + (unit & 0x3FFU));
        } else {
            append_utf8(buffer_, unit);
        }
    }
}

}  // namespace hayago::sgf

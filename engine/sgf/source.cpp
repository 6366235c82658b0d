#include "engine/sgf/source.hpp"

#include <algorithm>
#include <istream>
#include <utility>

#include "engine/sgf/text.hpp"

namespace hayago::sgf {
namespace {

constexpr std::string_view kLittleEndian = "UTF-16LE";
constexpr std::string_view kBigEndian = "UTF-16BE";

/// By the byte-order mark or, without one, by the zero half of the first two characters.
std::string_view wide_encoding_of(std::string_view opening) {
    if (opening.starts_with("\xFF\xFE")) return kLittleEndian;
    if (opening.starts_with("\xFE\xFF")) return kBigEndian;
    if (opening.size() < 4 || (opening[0] == 0) == (opening[1] == 0)) return {};
    if (opening[1] == 0 && opening[3] == 0) return kLittleEndian;
    if (opening[0] == 0 && opening[2] == 0) return kBigEndian;
    return {};
}

bool ends_in_half_a_pair(std::string_view units, std::string_view encoding) {
    return units.size() >= 2 &&
           (units[units.size() - (encoding == kLittleEndian ? 1 : 2)] & 0xFC) == 0xD8;
}

}  // namespace

std::string_view Source::view(std::size_t offset, std::size_t length) {
    if (offset + length > readable_) reach(offset + length - 1);
    return std::string_view{buffer_}.substr(start_ + offset, length);
}

void Source::discard(std::size_t length) {
    start_place_ = place_of(length);
    start_ += length;
    readable_ = std::min(buffer_.size() - start_, kMaxBytes);
}

Error Source::error_at(std::size_t offset, const std::string& what) const {
    const auto [line, column] = place_of(offset);
    return Error{"line " + std::to_string(line) + ", column " + std::to_string(column) + ": " +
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

std::string Source::read_bytes(std::size_t count) {
    std::string bytes(count, '\0');
    input_->read(bytes.data(), std::ssize(bytes));
    if (input_->bad()) fail(buffer_.size() - start_, "the input cannot be read");
    bytes.resize(static_cast<std::size_t>(input_->gcount()));
    return bytes;
}

bool Source::read_chunk() {
    if (!input_->good()) return false;
    std::string chunk = read_bytes(16'384);  // Even, so that no UTF-16 unit is split.

    // Shifting only once half is spent keeps the cost linear.
    if (2 * start_ >= buffer_.size()) buffer_.erase(0, std::exchange(start_, 0));
    if (!wide_encoding_) wide_encoding_ = wide_encoding_of(chunk);
    if (wide_encoding().empty()) {
        buffer_ += chunk;
    } else {
        if (ends_in_half_a_pair(chunk, wide_encoding())) chunk += read_bytes(2);
        buffer_ += convert(chunk, std::string{wide_encoding()}, "UTF-8", "\xEF\xBF\xBD").bytes;
    }
    return !chunk.empty();
}

}  // namespace hayago::sgf

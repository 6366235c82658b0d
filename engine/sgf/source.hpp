#pragma once

#include <cstddef>
#include <iosfwd>
#include <string>
#include <string_view>

namespace hayago::sgf {

/// A window on a stream, which holds one game at a time. UTF-16 arrives as UTF-8.
///
/// Offsets count from the start of the window. Reaching past kMaxBytes throws Error.
class Source {
public:
    static constexpr int kEnd = -1;

    explicit Source(std::istream& input) : input_{&input} {}

    /// The byte at `offset`, or kEnd.
    [[nodiscard]] int at(std::size_t offset) {
        if (offset >= readable_ && !reach(offset)) return kEnd;
        return static_cast<unsigned char>(buffer_[start_ + offset]);
    }
    /// Up to `length` bytes, valid until the next call. `offset` must have been reached.
    [[nodiscard]] std::string_view view(std::size_t offset, std::size_t length);
    /// Moves the window on, past bytes that have been reached.
    void discard(std::size_t length);
    /// Throws Error, naming the line and column of `offset`.
    [[noreturn]] void fail(std::size_t offset, const std::string& what) const;

private:
    enum class Encoding { Unknown, Bytes, Utf16Little, Utf16Big };

    struct Place {
        std::size_t line = 1;
        std::size_t column = 1;
    };

    [[nodiscard]] static Encoding encoding_of(std::string_view opening);
    [[nodiscard]] Place place_of(std::size_t offset) const;
    bool reach(std::size_t offset);
    bool read_chunk();
    void append_utf16(std::string_view bytes);

    std::istream* input_;
    Encoding encoding_ = Encoding::Unknown;
    char32_t high_surrogate_ = 0;
    std::string buffer_;
    std::size_t start_ = 0;     // Where the window begins in buffer_.
    std::size_t readable_ = 0;  // Offsets below this are buffered and within the limit.
    Place start_place_;
};

}  // namespace hayago::sgf

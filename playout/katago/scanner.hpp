#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace hayago::playout::katago {

/// Reads the words and arrays of one of KataGo's files as they come, and never holds the whole.
/// All of it throws std::runtime_error, saying what is wrong.
class Scanner {
public:
    /// As hayago::ByteSource.
    using Source = std::function<std::size_t(std::span<char>)>;

    explicit Scanner(Source source) : source_{std::move(source)} {}

    /// The first bytes, without taking them. Fewer than were asked for only if that is all.
    [[nodiscard]] std::string_view peek(std::size_t count);
    void skip_byte_order_mark();
    std::string word();
    /// `what` names it in a refusal.
    int integer(std::string_view what, int least, int most);
    bool flag(std::string_view what) { return integer(what, 0, 1) == 1; }
    float positive(std::string_view what);
    /// In text or in binary. They last until the next call.
    std::span<const float> numbers(std::size_t count);
    void expect_end();

private:
    /// False at the end of the file.
    bool has_more() { return next_ < buffer_.size() || read_more(); }
    bool read_more();
    void skip_space();
    void append_word(std::string& text);
    void read_binary(std::size_t count);
    void read_text(std::size_t count);

    Source source_;
    std::string buffer_;
    std::size_t next_ = 0;
    std::vector<float> numbers_;
};

}  // namespace hayago::playout::katago

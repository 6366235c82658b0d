#include "playout/katago/scanner.hpp"

#include <algorithm>
#include <bit>
#include <charconv>
#include <cmath>
#include <cstring>
#include <locale>
#include <sstream>
#include <stdexcept>
#include <utility>

#include "engine/board/ascii.hpp"

namespace hayago::playout::katago {
namespace {

constexpr std::size_t kBytesAtOnce = 1 << 18;
constexpr std::size_t kLongestWord = 256;
constexpr std::size_t kWordsAtOnce = 4096;
constexpr std::string_view kBinaryMark = "@BIN@";
/// Far above any trained weight, and far below where a square would overflow.
constexpr float kLargestWeight = 1e12F;

static_assert(std::endian::native == std::endian::little);

[[noreturn]] void cut_short() { throw std::runtime_error("it is cut short"); }

[[noreturn]] void damaged(std::string_view what) {
    throw std::runtime_error("it is damaged: " + std::string{what});
}

}  // namespace

bool Scanner::read_more() {
    buffer_.erase(0, std::exchange(next_, 0));
    const std::size_t kept = buffer_.size();
    buffer_.resize(kept + kBytesAtOnce);
    buffer_.resize(kept + source_({&buffer_[kept], kBytesAtOnce}));
    return buffer_.size() > kept;
}

std::string_view Scanner::peek(std::size_t count) {
    while (buffer_.size() - next_ < count && read_more()) {
    }
    return std::string_view{buffer_}.substr(next_, count);
}

void Scanner::skip_byte_order_mark() {
    if (peek(3) == "\xEF\xBB\xBF") next_ += 3;
}

void Scanner::skip_space() {
    for (std::size_t count = 0; has_more() && ascii::is_space(buffer_[next_]); ++next_) {
        if (++count > kLongestWord) damaged("it has a long blank");
    }
}

void Scanner::append_word(std::string& text) {
    skip_space();
    if (!has_more()) cut_short();
    for (std::size_t count = 0; has_more() && !ascii::is_space(buffer_[next_]); ++next_) {
        const char letter = buffer_[next_];
        if (++count > kLongestWord || letter < '!' || letter > '~') damaged("a word is not text");
        text += letter;
    }
}

std::string Scanner::word() {
    std::string text;
    append_word(text);
    return text;
}

int Scanner::integer(std::string_view what, int least, int most) {
    const std::string text = word();
    long long number = 0;
    const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (error != std::errc{} || stop != text.data() + text.size()) {
        damaged(std::string{what} + " is not a number");
    }
    if (number >= least && number <= most) return static_cast<int>(number);
    const std::string range =
        std::to_string(least) + (least == most ? "" : " to " + std::to_string(most));
    throw std::runtime_error(std::string{what} + " is " + text + ", where hayago takes " + range);
}

float Scanner::positive(std::string_view what) {
    const double number = ascii::parse_decimal(word()).value_or(0);
    if (number < 1e-30 || number > kLargestWeight) damaged(std::string{what} + " is out of range");
    return static_cast<float>(number);
}

// In both, memory grows with what has arrived, and not with what the file says will come.
void Scanner::read_binary(std::size_t count) {
    next_ += kBinaryMark.size();
    for (std::size_t done = 0; done < count;) {
        if (peek(sizeof(float)).size() < sizeof(float)) cut_short();
        const std::size_t more = std::min((buffer_.size() - next_) / sizeof(float), count - done);
        numbers_.resize(std::max(numbers_.size(), done + more));
        std::memcpy(&numbers_[done], &buffer_[next_], more * sizeof(float));
        next_ += more * sizeof(float);
        done += more;
    }
}

void Scanner::read_text(std::size_t count) {
    numbers_.clear();
    for (std::string words; numbers_.size() < count; words.clear()) {
        const std::size_t more = std::min(kWordsAtOnce, count - numbers_.size());
        for (std::size_t i = 0; i < more; ++i, words += ' ') append_word(words);
        std::istringstream text{words};
        text.imbue(std::locale::classic());
        for (std::size_t i = 0; i < more; ++i) {
            double number = 0;  // Some libraries refuse what is too small for a float.
            if (!(text >> number) || text.get() != ' ') damaged("a weight is not a number");
            numbers_.push_back(static_cast<float>(std::clamp(number, -1e30, 1e30)));
        }
    }
}

std::span<const float> Scanner::numbers(std::size_t count) {
    skip_space();
    if (peek(kBinaryMark.size()) == kBinaryMark) {
        read_binary(count);
    } else {
        read_text(count);
    }
    const std::span<float> numbers = std::span{numbers_}.first(count);
    int sound = 0;
    for (float& number : numbers) {
        sound += int{std::abs(number) <= kLargestWeight};
        // Those that training has worn away would be slow to multiply.
        number = std::abs(number) < 1e-15F ? 0 : number;
    }
    if (sound != std::ssize(numbers)) damaged("a weight is out of range");
    return numbers;
}

void Scanner::expect_end() {
    skip_space();
    if (has_more()) damaged("it is longer than its layers");
}

}  // namespace hayago::playout::katago

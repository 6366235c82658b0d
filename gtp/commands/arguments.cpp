#include "gtp/commands/arguments.hpp"

#include <cstddef>
#include <optional>
#include <utility>

#include "gtp/format/vertices.hpp"
#include "gtp/protocol/words.hpp"

namespace hayago::gtp::read {
namespace {

constexpr std::string_view kAPoint = "a point such as D4 (there is no column I)";

template <class Value>
Value required(const std::optional<Value>& value, std::string_view what, std::string_view word) {
    if (!value) throw expected(what, word);
    return *value;
}

}  // namespace

int integer(std::string_view word) {
    const std::int64_t value = required(parse_integer(word), "a whole number", word);
    if (!std::in_range<int>(value)) throw expected("a smaller number", word);
    return static_cast<int>(value);
}

int count(std::string_view word) {
    const int value = integer(word);
    if (value < 0) throw expected("zero or more", word);
    return value;
}

double number(std::string_view word) {
    return required(parse_number(word), "a finite number such as 6.5", word);
}

bool boolean(std::string_view word) { return required(parse_boolean(word), "true or false", word); }

Color color(std::string_view word) { return required(parse_color(word), "black or white", word); }

Point point(std::string_view word, Size size) {
    return required(move(Color::Black, word, size).point, kAPoint, word);
}

Move move(Color mover, std::string_view word, Size size) {
    return required(parse_move(mover, word, size), kAPoint, word);
}

std::vector<Move> moves(const Args& args, Size size) {
    if (args.size() % 2 != 0) throw Failure{"syntax error: expected pairs of color and vertex"};
    std::vector<Move> list;
    for (std::size_t i = 0; i < args.size(); i += 2) {
        list.push_back(move(color(args[i]), args[i + 1], size));
    }
    return list;
}

}  // namespace hayago::gtp::read

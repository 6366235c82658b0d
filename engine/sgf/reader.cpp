// Finding the games in a collection.

#include <sstream>
#include <utility>

#include <hayago/sgf.hpp>

#include "engine/sgf/parser.hpp"
#include "engine/sgf/record_builder.hpp"
#include "engine/sgf/source.hpp"

namespace hayago::sgf {
namespace {

/// Mail headers and the like may stand before a game.
std::optional<std::size_t> find_game(Source& source) {
    for (std::size_t offset = 0; source.at(offset) != Source::kEnd; ++offset) {
        if (tree_opens_at(source, offset)) return offset;
    }
    return std::nullopt;
}

/// A game with sound syntax ends where its parentheses close. For a broken one, the best guess is
/// before the next line that opens a tree.
void skip_bad_game(Source& source) {
    std::size_t start = 0;
    try {
        start = find_game(source).value_or(0);
        source.discard(parse_tree(source, start, [](const Property&) {}));
    } catch (const Error&) {
        source.discard(start);
        while (source.at(0) != Source::kEnd) {
            const bool game_follows = source.view(0, 3) == "\n(;";
            source.discard(1);
            if (game_follows) break;
        }
    }
}

}  // namespace

struct Reader::State {
    Source source;
    bool at_bad_game = false;  // It is skipped only on demand, so that refusing it is quick.
};

Reader::Reader(std::istream& input) : state_{std::make_unique<State>(State{Source{input}})} {}
Reader::Reader(Reader&& other) noexcept = default;
Reader& Reader::operator=(Reader&& other) noexcept = default;
Reader::~Reader() = default;

std::optional<Record> Reader::next() {
    Source& source = state_->source;
    if (std::exchange(state_->at_bad_game, true)) skip_bad_game(source);

    std::optional<Record> record;
    if (const auto start = find_game(source)) {
        RecordBuilder builder{source};
        const std::size_t end =
            parse_tree(source, *start, [&](const Property& property) { builder.add(property); });
        record = std::move(builder).finish();
        source.discard(end);
    }
    state_->at_bad_game = false;
    return record;
}

Record parse(std::string_view text) {
    // UTF-16 may shrink by half, and anything longer than that is refused unread.
    std::istringstream input{std::string{text.substr(0, 2 * kMaxBytes + 4)}};
    return parse(input);
}

Record parse(std::istream& input) {
    if (input.peek() == std::istream::traits_type::eof()) throw Error{"the record is empty"};
    std::optional<Record> record = Reader{input}.next();
    if (!record) throw Error{"this is not SGF: no game opens with \"(;\""};
    return std::move(*record);
}

}  // namespace hayago::sgf

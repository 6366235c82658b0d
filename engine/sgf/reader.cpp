// Finding the games in a collection.

#include <sstream>
#include <utility>

#include <hayago/sgf.hpp>

#include "engine/sgf/parser.hpp"
#include "engine/sgf/record_builder.hpp"
#include "engine/sgf/source.hpp"

namespace hayago::sgf {
namespace {

/// The main line takes the first branch at each fork, so it ends first.
class MainLineListener final : public Listener {
public:
    explicit MainLineListener(RecordBuilder& builder) : builder_{builder} {}

    void close_variation() override { has_ended_ = true; }
    void add(const Value& value) override {
        if (!has_ended_) builder_.add(value);
    }

private:
    RecordBuilder& builder_;
    bool has_ended_ = false;
};

/// A game with sound syntax ends where its parentheses close. For a broken one, the best guess is
/// before the next line that opens a tree.
void skip_bad_game(Source& source) {
    std::size_t start = 0;
    try {
        start = find_game(source).value_or(0);
        Listener nobody;
        source.discard(parse_tree(source, start, nobody));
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
        RecordBuilder builder{[&](std::size_t offset, const std::string& what) {
            return source.error_at(offset, what);
        }};
        MainLineListener listener{builder};
        const std::size_t end = parse_tree(source, *start, listener);
        const std::string named = builder.charset();
        const bool is_utf8 = source.game(*start, end).is_utf8_in_spite_of(named);
        record = std::move(builder).finish(is_utf8 ? "UTF-8" : named);
        source.discard(end);
    }
    state_->at_bad_game = false;
    return record;
}

Record parse(std::string_view text) {
    std::istringstream input{std::string{text.substr(0, kMostBytesRead)}};
    return parse(input);
}

Record parse(std::istream& input) {
    if (input.peek() == std::istream::traits_type::eof()) throw Error{"the record is empty"};
    std::optional<Record> record = Reader{input}.next();
    if (!record) throw Error{std::string{kNotSgf}};
    return std::move(*record);
}

}  // namespace hayago::sgf

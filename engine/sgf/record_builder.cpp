#include "engine/sgf/record_builder.hpp"

#include <algorithm>
#include <utility>

#include "engine/board/ascii.hpp"
#include "engine/rules/rule_names.hpp"
#include "engine/sgf/servers.hpp"
#include "engine/sgf/text.hpp"
#include "engine/sgf/values.hpp"

namespace hayago::sgf {
namespace {

/// FF[3] and earlier pass at "tt", and FF[4] allows that wherever it is not a point.
constexpr Point kOldPass{19, 19};

int coordinate_of(char letter) {
    return ascii::is_lower(letter) ? letter - 'a' : letter - 'A' + 26;
}
char letter_of(int coordinate) {
    return static_cast<char>(coordinate < 26 ? 'a' + coordinate : 'A' + coordinate - 26);
}

std::string quoted(const Value& value) {
    return excerpt(value.name) + '[' + excerpt(value.bytes) + ']';
}

void keep_first(std::string& text, std::string_view value) {
    if (text.empty()) text = value;
}

}  // namespace

void RecordBuilder::add(const Value& value) {
    const std::string_view name = value.name;
    if (name == "B") return add_move(value, Color::Black);
    if (name == "W") return add_move(value, Color::White);
    if (name == "PB") return keep_first(record_.black_player, value.bytes);
    if (name == "PW") return keep_first(record_.white_player, value.bytes);
    if (name == "RE") return keep_first(record_.result, value.bytes);
    if (name == "C" && record_.moves.empty()) return keep_first(record_.comment, value.bytes);

    // Editors write these out even when they have nothing to put in them.
    if (const auto text = ascii::trim(value.bytes); text.empty() || text == "?") return;
    if (name == "AB") return add_placements(value, Color::Black);
    if (name == "AW") return add_placements(value, Color::White);
    if (name == "AE") return add_placements(value, std::nullopt);
    if (name == "PL") return set_player(value);
    add_game_info(value);
}

void RecordBuilder::add_move(const Value& value, Color color) {
    if (record_.moves.size() == kMaxMoves) {
        reject(value, "is past the limit of " + std::to_string(kMaxMoves) + " moves");
    }
    const std::string_view text = ascii::trim(value.bytes);
    if (is_resignation(text)) return leave_out(value, "is not a move");
    const bool pass = text.empty() || ascii::to_lower(text) == "pass";
    record_.moves.push_back(pass ? Move::pass(color) : Move{color, read_point(value, text)});
    move_offsets_.push_back(value.offset);
}

/// A value is one point, or two opposite corners of a rectangle.
void RecordBuilder::add_placements(const Value& value, std::optional<Color> stone) {
    if (ascii::fold(value.bytes) == "pass") return leave_out(value, "is not a point");
    const std::size_t colon = value.bytes.find(':');
    const Point first = read_point(value, value.bytes.substr(0, colon));
    const Point last =
        colon == std::string_view::npos ? first : read_point(value, value.bytes.substr(colon + 1));
    Setup& setup = present_setup();
    for (int row = std::min(first.row, last.row); row <= std::max(first.row, last.row); ++row) {
        for (int col = std::min(first.col, last.col); col <= std::max(first.col, last.col); ++col) {
            setup.placements.push_back({{col, row}, stone});
            placement_offsets_.push_back(value.offset);
        }
    }
    if (placement_offsets_.size() > kMaxSetupPoints) {
        reject(value, "is past the limit of " + std::to_string(kMaxSetupPoints) + " set-up points");
    }
}

void RecordBuilder::set_player(const Value& value) {
    const std::string_view text = ascii::trim(value.bytes);
    std::optional<Color> player = parse_color(text);
    if (text == "1") player = Color::Black;  // As FF[1] has it.
    if (text == "2") player = Color::White;
    if (!player) return leave_out(value, "is not a colour");
    present_setup().to_move = player;
}

/// Where a record says the same thing twice, the first counts.
void RecordBuilder::add_game_info(const Value& value) {
    const auto [name, text, offset, is_first] = value;
    if (name == "GM") {
        const std::optional<int> game = read_integer(text);
        if (game > 1) reject(value, "is not a game of Go");
        if (game != 1 && ascii::fold(text) != "go") leave_out(value, "names no game");
    } else if (name == "SZ" && !std::exchange(has_size_, true)) {
        const std::optional<Size> size = read_size(text);
        if (!size || !size->is_supported()) reject(value, "is not a board size from 2 to 25");
        record_.size = *size;
    } else if (name == "KM" && komi_.empty()) {
        komi_ = text;
    } else if (name == "HA" && stones_ < 2) {
        const int stones = read_integer(text).value_or(-1);
        if (stones < 0) return leave_out(value, "is not a number of stones");
        stones_ = stones;
    } else if (name == "RU" && !record_.rules) {
        record_.rules = read_rules(text);
        if (!record_.rules) leave_out(value, "names no rules that we know");
    } else if (name == "CA") {
        keep_first(charset_, text);
    } else if (name == "AP" || name == "PC" || name == "SO" || name == "US") {
        is_ours_ = is_ours_ || (name == "AP" && is_our_application(text));
        keep_first(record_.server, server_named_in(text));
    }
}

Setup& RecordBuilder::present_setup() {
    if (record_.setups.empty() || record_.setups.back().after_moves != record_.moves.size()) {
        record_.setups.push_back({.after_moves = record_.moves.size()});
    }
    return record_.setups.back();
}

Point RecordBuilder::read_point(const Value& value, std::string_view letters) const {
    letters = ascii::trim(letters);
    if (letters.size() != 2 || !std::ranges::all_of(letters, ascii::is_letter)) {
        reject(value, "is not a point");
    }
    return {coordinate_of(letters[0]), coordinate_of(letters[1])};
}

Point RecordBuilder::on_board(Point from_top, std::size_t offset) const {
    if (!record_.size.contains(from_top)) {
        const std::string letters{letter_of(from_top.col), letter_of(from_top.row)};
        throw blame_(offset, '[' + letters + "] is off the " + to_string(record_.size) + " board");
    }
    return {from_top.col, record_.size.height - 1 - from_top.row};
}

Record RecordBuilder::finish(std::string_view charset) && {
    auto offset = placement_offsets_.begin();
    for (Setup& setup : record_.setups) {
        std::vector<Placement> placements;
        for (const auto& [point, stone] : setup.placements) {
            const std::size_t place = *offset++;
            if (point == kOldPass && !record_.size.contains(point)) {
                leave_out({stone == Color::White ? "AW" : "AB", "tt"}, "is not a point");
            } else {
                placements.push_back({on_board(point, place), stone});
            }
        }
        setup.placements = std::move(placements);
    }
    std::erase_if(record_.setups,
                  [](const Setup& setup) { return setup.placements.empty() && !setup.to_move; });
    offset = move_offsets_.begin();
    for (Move& move : record_.moves) {
        if (move.point == kOldPass && !record_.size.contains(kOldPass)) move.point.reset();
        if (move.point) move.point = on_board(*move.point, *offset);
        ++offset;
    }
    read_handicap_and_komi(charset);
    for (std::string* text :
         {&record_.black_player, &record_.white_player, &record_.result, &record_.comment}) {
        *text = text_of(*text, charset);
    }
    return std::move(record_);
}

void RecordBuilder::read_handicap_and_komi(std::string_view charset) {
    if (stones_ >= record_.size.area()) {
        leave_out({"HA", std::to_string(*stones_)}, "is a handicap that does not fit on the board");
    } else if (stones_ >= 2) {
        record_.handicap = *stones_;
    } else if (stones_ == 1 || is_ours_) {  // Editors write HA[0] whatever the stones.
        record_.handicap_without_stones = stones_;
    }
    if (komi_.empty()) return;
    const std::optional<double> written = read_komi(komi_, charset);
    if (!written) return leave_out({"KM", komi_}, "is not a number");
    record_.komi = is_ours_ ? *written : komi_in_points(*written, record_.server == kFox);
    if (record_.komi != written) record_.komi_as_written = ascii::decimal(*written);
}

void RecordBuilder::leave_out(const Value& value, const std::string& why) {
    constexpr std::size_t kMostWarnings = 16;
    if (record_.warnings.size() < kMostWarnings) {
        record_.warnings.push_back(quoted(value) + ' ' + why + ", and is left out");
    }
}

void RecordBuilder::reject(const Value& value, const std::string& why) const {
    throw blame_(value.offset, quoted(value) + ' ' + why);
}

}  // namespace hayago::sgf

#include "engine/sgf/record_builder.hpp"

#include <algorithm>
#include <utility>

#include "engine/board/ascii.hpp"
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
    const bool pass = text.empty() || ascii::to_lower(text) == "pass";
    record_.moves.push_back(pass ? Move::pass(color) : Move{color, read_point(value, text)});
    move_offsets_.push_back(value.offset);
}

/// A value is one point, or two opposite corners of a rectangle.
void RecordBuilder::add_placements(const Value& value, std::optional<Color> stone) {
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
    if (!player) reject(value, "is not a colour");
    present_setup().to_move = player;
}

/// Where a record says the same thing twice, the first counts.
void RecordBuilder::add_game_info(const Value& value) {
    const auto [name, text, offset, is_first] = value;
    if (name == "GM") {
        if (read_integer(text) != 1 && ascii::fold(text) != "go") {
            reject(value, "is not a game of Go");
        }
    } else if (name == "SZ" && !std::exchange(has_size_, true)) {
        const std::optional<Size> size = read_size(text);
        if (!size || !size->is_supported()) reject(value, "is not a board size from 2 to 25");
        record_.size = *size;
    } else if (name == "KM" && komi_.empty()) {
        komi_ = text;
        komi_offset_ = offset;
    } else if (name == "HA" && record_.handicap == 0) {
        const int stones = read_integer(text).value_or(-1);
        if (stones < 0) reject(value, "is not a number of stones");
        record_.handicap = stones >= 2 ? stones : 0;
        handicap_offset_ = offset;
    } else if (name == "RU" && !record_.rules) {
        record_.rules = read_rules(text);
    } else if (name == "CA") {
        charset_ = text;
    } else if (name == "AP") {
        application_ += text;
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

Record RecordBuilder::finish() && {
    auto offset = placement_offsets_.begin();
    for (Setup& setup : record_.setups) {
        for (Placement& placement : setup.placements) {
            placement.point = on_board(placement.point, *offset++);
        }
    }
    offset = move_offsets_.begin();
    for (Move& move : record_.moves) {
        if (move.point == kOldPass && !record_.size.contains(kOldPass)) move.point.reset();
        if (move.point) move.point = on_board(*move.point, *offset);
        ++offset;
    }
    if (record_.handicap >= record_.size.area()) {
        throw blame_(handicap_offset_, "the handicap does not fit on the board");
    }
    if (!komi_.empty()) {
        const std::optional<double> komi = read_real(text_of(komi_, charset_));
        if (!komi) reject({"KM", komi_, komi_offset_}, "is not a number");
        record_.komi = komi_in_points(*komi, application_);
    }
    for (std::string* text :
         {&record_.black_player, &record_.white_player, &record_.result, &record_.comment}) {
        *text = text_of(*text, charset_);
    }
    return std::move(record_);
}

void RecordBuilder::reject(const Value& value, const std::string& why) const {
    throw blame_(value.offset, excerpt(value.name) + '[' + excerpt(value.bytes) + "] " + why);
}

}  // namespace hayago::sgf

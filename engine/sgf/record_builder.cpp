#include "engine/sgf/record_builder.hpp"

#include <algorithm>
#include <utility>

#include "engine/ascii.hpp"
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
    if (text.empty()) text = unescape(value);
}

}  // namespace

void RecordBuilder::add(const Property& property) {
    const std::string_view name = property.name;
    if (name == "B") return add_move(property, Color::Black);
    if (name == "W") return add_move(property, Color::White);
    if (name == "PB") return keep_first(record_.black_player, property.value);
    if (name == "PW") return keep_first(record_.white_player, property.value);
    if (name == "RE") return keep_first(record_.result, property.value);
    if (name == "C" && record_.moves.empty()) return keep_first(record_.comment, property.value);

    // Editors write these out even when they have nothing to put in them.
    if (const auto value = ascii::trim(property.value); value.empty() || value == "?") return;
    if (name == "AB") return add_placements(property, Color::Black);
    if (name == "AW") return add_placements(property, Color::White);
    if (name == "AE") return add_placements(property, std::nullopt);
    if (name == "PL") return set_player(property);
    add_game_info(property);
}

void RecordBuilder::add_move(const Property& property, Color color) {
    if (record_.moves.size() == kMaxMoves) {
        reject(property, "is past the limit of " + std::to_string(kMaxMoves) + " moves");
    }
    const std::string_view value = ascii::trim(property.value);
    const bool pass = value.empty() || ascii::to_lower(value) == "pass";
    record_.moves.push_back(pass ? Move::pass(color) : Move{color, read_point(property, value)});
    move_offsets_.push_back(property.offset);
}

/// A value is one point, or two opposite corners of a rectangle.
void RecordBuilder::add_placements(const Property& property, std::optional<Color> stone) {
    const std::size_t colon = property.value.find(':');
    const Point first = read_point(property, property.value.substr(0, colon));
    const Point last = colon == std::string_view::npos
                           ? first
                           : read_point(property, property.value.substr(colon + 1));
    Setup& setup = present_setup();
    for (int row = std::min(first.row, last.row); row <= std::max(first.row, last.row); ++row) {
        for (int col = std::min(first.col, last.col); col <= std::max(first.col, last.col); ++col) {
            setup.placements.push_back({{col, row}, stone});
            placement_offsets_.push_back(property.offset);
        }
    }
    if (placement_offsets_.size() > kMaxSetupPoints) {
        reject(property,
               "is past the limit of " + std::to_string(kMaxSetupPoints) + " set-up points");
    }
}

void RecordBuilder::set_player(const Property& property) {
    const std::string_view value = ascii::trim(property.value);
    std::optional<Color> player = parse_color(value);
    if (value == "1") player = Color::Black;  // As FF[1] has it.
    if (value == "2") player = Color::White;
    if (!player) reject(property, "is not a colour");
    present_setup().to_move = player;
}

/// Where a record says the same thing twice, the first counts.
void RecordBuilder::add_game_info(const Property& property) {
    const auto [name, value, offset] = property;
    if (name == "GM") {
        if (read_integer(value) != 1 && ascii::fold(value) != "go") {
            reject(property, "is not a game of Go");
        }
    } else if (name == "SZ" && !std::exchange(has_size_, true)) {
        const std::optional<Size> size = read_size(value);
        if (!size || !size->is_supported()) reject(property, "is not a board size from 2 to 25");
        record_.size = *size;
    } else if (name == "KM" && !record_.komi) {
        record_.komi = read_real(value);
        if (!record_.komi) reject(property, "is not a number");
    } else if (name == "HA" && record_.handicap == 0) {
        const int stones = read_integer(value).value_or(-1);
        if (stones < 0) reject(property, "is not a number of stones");
        record_.handicap = stones >= 2 ? stones : 0;
        handicap_offset_ = offset;
    } else if (name == "RU" && !record_.rules) {
        record_.rules = read_rules(value);
    } else if (name == "CA") {
        charset_ = charset_named(value);
    } else if (name == "AP") {
        application_ += value;
    }
}

Setup& RecordBuilder::present_setup() {
    if (record_.setups.empty() || record_.setups.back().after_moves != record_.moves.size()) {
        record_.setups.push_back({.after_moves = record_.moves.size()});
    }
    return record_.setups.back();
}

Point RecordBuilder::read_point(const Property& property, std::string_view letters) const {
    letters = ascii::trim(letters);
    if (letters.size() != 2 || !std::ranges::all_of(letters, ascii::is_letter)) {
        reject(property, "is not a point");
    }
    return {coordinate_of(letters[0]), coordinate_of(letters[1])};
}

Point RecordBuilder::on_board(Point from_top, std::size_t offset) const {
    if (!record_.size.contains(from_top)) {
        const std::string letters{letter_of(from_top.col), letter_of(from_top.row)};
        source_.fail(offset, '[' + letters + "] is off the " + to_string(record_.size) + " board");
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
        source_.fail(handicap_offset_, "the handicap does not fit on the board");
    }
    if (record_.komi) record_.komi = komi_in_points(*record_.komi, application_);
    for (std::string* text :
         {&record_.black_player, &record_.white_player, &record_.result, &record_.comment}) {
        *text = to_utf8(*text, charset_);
    }
    return std::move(record_);
}

void RecordBuilder::reject(const Property& property, const std::string& why) const {
    source_.fail(property.offset,
                 excerpt(property.name) + '[' + excerpt(property.value) + "] " + why);
}

}  // namespace hayago::sgf

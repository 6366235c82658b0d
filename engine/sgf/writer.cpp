// From a record to text.

#include <hayago/sgf.hpp>

#include "engine/board/ascii.hpp"
#include "engine/rules/rule_names.hpp"
#include "engine/sgf/text.hpp"
#include "engine/sgf/validate.hpp"
#include "engine/sgf/values.hpp"

namespace hayago::sgf {
namespace {

constexpr std::size_t kMovesPerLine = 12;

/// Nothing, if there is nothing to say.
std::string spell_property(std::string_view name, std::string_view text) {
    return text.empty() ? "" : std::string{name} + '[' + escape(text) + ']';
}

std::string spell_game_info(const Record& record) {
    std::string size = std::to_string(record.size.width);
    if (record.size.height != record.size.width) size += ':' + std::to_string(record.size.height);

    std::string text = "GM[1]FF[4]CA[UTF-8]" + spell_property("AP", our_application());
    text += spell_property("SZ", size);
    if (record.komi) text += spell_property("KM", ascii::decimal(*record.komi));
    if (record.rules) text += spell_property("RU", spell_rules(*record.rules));
    if (const auto stones =
            record.handicap >= 2 ? record.handicap : record.handicap_without_stones) {
        text += spell_property("HA", std::to_string(*stones));
    }
    text += spell_property("PC", record.server);
    text += spell_property("PB", record.black_player) + spell_property("PW", record.white_player);
    return text + spell_property("RE", record.result) + spell_property("C", record.comment);
}

/// FF[4] allows a property, and a point, only once in a node; a repeat opens another.
std::string spell_setup(const Setup& setup, Size size) {
    std::string text;
    std::string_view open_property;
    std::string properties_in_node;
    Grid<bool> points_in_node{size};
    for (const auto& [point, stone] : setup.placements) {
        std::string_view property = "AE";
        if (stone) property = *stone == Color::Black ? "AB" : "AW";
        const bool reopens =
            property != open_property && properties_in_node.find(property) != std::string::npos;
        if (reopens || points_in_node[point]) {
            text += ';';
            open_property = {};
            properties_in_node.clear();
            points_in_node = Grid<bool>{size};
        }
        if (property != open_property) {
            open_property = property;
            properties_in_node += property;
            text += property;
        }
        points_in_node[point] = true;
        text += '[' + spell_point(point, size) + ']';
    }
    if (setup.to_move) text += spell_property("PL", spell_color(*setup.to_move));
    return text;
}

}  // namespace

std::string to_string(const Record& record) {
    validate(record);
    std::string text = "(;" + spell_game_info(record);
    auto setup = record.setups.begin();
    for (std::size_t played = 0;; ++played) {
        if (setup != record.setups.end() && setup->after_moves == played) {
            text += played == 0 ? "\n" : "\n;";
            text += spell_setup(*setup++, record.size);
        }
        if (played == record.moves.size()) break;

        const auto [color, point] = record.moves[played];
        text += played % kMovesPerLine == 0 ? "\n;" : ";";
        text += spell_color(color) + '[' + (point ? spell_point(*point, record.size) : "") + ']';
    }
    text += ")\n";
    if (text.size() > kMaxBytes) throw Error{"the text of the record is too long"};
    return text;
}

}  // namespace hayago::sgf

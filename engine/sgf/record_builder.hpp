#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <hayago/sgf.hpp>

#include "engine/sgf/parser.hpp"
#include "engine/sgf/text.hpp"

namespace hayago::sgf {

/// Gives the properties of a main line their meaning in Go. Throws Error.
///
/// Properties come in any order, so whatever depends on SZ, CA or AP waits for `finish`.
class RecordBuilder {
public:
    explicit RecordBuilder(const Source& source) : source_{source} {}

    void add(const Property& property);
    [[nodiscard]] Record finish() &&;

private:
    void add_move(const Property& property, Color color);
    void add_placements(const Property& property, std::optional<Color> stone);
    void set_player(const Property& property);
    void add_game_info(const Property& property);
    [[nodiscard]] Setup& present_setup();
    [[nodiscard]] Point read_point(const Property& property, std::string_view letters) const;
    [[nodiscard]] Point on_board(Point from_top, std::size_t offset) const;
    [[noreturn]] void reject(const Property& property, const std::string& why) const;

    const Source& source_;
    Record record_;  // Until `finish`, rows count from the top and text is as written.
    std::vector<std::size_t> move_offsets_;
    std::vector<std::size_t> placement_offsets_;
    std::size_t handicap_offset_ = 0;
    bool has_size_ = false;
    Charset charset_ = Charset::Latin1;
    std::string application_;
};

}  // namespace hayago::sgf

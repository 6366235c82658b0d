#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <hayago/sgf.hpp>

#include "engine/sgf/parser.hpp"

namespace hayago::sgf {

/// Gives the properties of a main line their meaning in Go. It throws Error only for what leaves
/// the board or the moves in doubt, and warns of the rest.
///
/// Properties come in any order, so whatever depends on SZ, CA or AP waits for `finish`.
class RecordBuilder {
public:
    /// Makes the error for something wrong with the value at that offset.
    using Blame = std::function<Error(std::size_t offset, const std::string& what)>;

    explicit RecordBuilder(Blame blame) : blame_{std::move(blame)} {}

    void add(const Value& value);
    [[nodiscard]] std::size_t moves() const { return record_.moves.size(); }
    [[nodiscard]] const std::string& charset() const { return charset_; }  ///< As CA names it.
    /// `charset` is the one that the game is really in.
    [[nodiscard]] Record finish(std::string_view charset) &&;

private:
    void add_move(const Value& value, Color color);
    void add_placements(const Value& value, std::optional<Color> stone);
    void set_player(const Value& value);
    void add_game_info(const Value& value);
    [[nodiscard]] Setup& present_setup();
    [[nodiscard]] Point read_point(const Value& value, std::string_view letters) const;
    [[nodiscard]] Point on_board(Point from_top, std::size_t offset) const;
    void read_handicap_and_komi(std::string_view charset);
    void leave_out(const Value& value, const std::string& why);
    [[noreturn]] void reject(const Value& value, const std::string& why) const;

    Blame blame_;
    Record record_;  // Until `finish`, rows count from the top and text is as written.
    std::vector<std::size_t> move_offsets_;
    std::vector<std::size_t> placement_offsets_;
    std::optional<int> stones_;  // As HA has it.
    bool has_size_ = false;
    std::string komi_;  // As written.
    std::string charset_;
    bool is_ours_ = false;
};

}  // namespace hayago::sgf

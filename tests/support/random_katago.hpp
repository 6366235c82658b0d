#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <hayago/grid.hpp>

// Small networks in KataGo's format with random weights, and the slow, obvious way to run them.
namespace hayago {

struct RandomKataGo {
    int version = 8;
    /// A letter for each block: Ordinary, Global pooling, Attention with Fixed, Learned or No
    /// positions, and SwiGLU. Brackets hold a nested one.
    std::string blocks = "OG";
    int channels = 24;
    bool is_text = false;
    bool imitates_people = false;
    /// The last norm: Batch, by Point or over the Whole board.
    char last_norm = 'B';
    std::uint64_t seed = 1;

    using Row = std::vector<double>;
    using Rows = std::vector<Row>;  ///< One for each point in reading order, or only one.

    struct Inputs {
        Size size{1};
        Rows planes{Row(22)};
        Row globals = Row(19);
        Row human_facts = Row(192);
    };

    struct Heads {
        Rows policy;
        Rows pass;
        Rows result;
        Rows score;
        Rows ownership;
    };

    /// With every kind of block that the version was trained with.
    [[nodiscard]] static RandomKataGo of_version(int version);

    [[nodiscard]] std::string file() const;
    [[nodiscard]] Heads run(const Inputs& inputs) const;
};

/// A hayago::ByteSource that gives so many at a time. The bytes must outlive it.
inline auto in_pieces(std::string_view bytes, std::size_t most = std::string_view::npos) {
    return [=](std::span<char> room) mutable {
        const std::size_t count = bytes.copy(room.data(), std::min(most, room.size()));
        bytes.remove_prefix(count);
        return count;
    };
}

}  // namespace hayago

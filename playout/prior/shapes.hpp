#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "playout/core/position.hpp"
#include "playout/prior/board_reader.hpp"
#include "playout/prior/shape_table.hpp"

namespace hayago::playout {

/// Finds the known shapes around some moves.
///
/// Shapes come in nests, each a ring larger than the one before, and a nest is followed until a
/// shape is unknown. There are nests of stones around the move; of the same with every chain's
/// liberties; of the same with the last move, or the mover's last, marked; and of the stones
/// around the last move with the move marked. All nests advance one ring together, so that their
/// look-ups overlap.
class ShapeReader {
public:
    static constexpr int kRings = 7;
    static constexpr int kLibertyRings = 2;  ///< Liberties do not show beyond these.

    /// Which nests to follow. Those of stones alone do not depend on the order of the moves.
    enum class Nests : std::uint8_t { All, OfStones, Marked };

    /// A known shape around the move with the index `move`.
    struct Match {
        std::int16_t move;
        std::int16_t ring;  ///< Its outermost.
        int slot;
    };

    void set_position(const BoardFacts& facts);
    /// The result lasts until the next call.
    [[nodiscard]] std::span<const Match> match(std::span<const Point> moves,
                                               const ShapeTable& table, Nests nests = Nests::All);
    /// Each nest of one move, in full and smallest shape first. For choosing the shapes to learn.
    [[nodiscard]] std::vector<std::vector<ShapeKey>> nests(Point move);

    /// A shape's hash under each symmetry, in halves that every processor has a register for.
    struct Hashes {
        using Half [[gnu::vector_size(2 * kSymmetries)]] = std::uint32_t;

        Half low;
        Half high;
    };

private:
    static constexpr int kNests = 5;
    static constexpr int kReach = 4;
    static constexpr int kStride = 32;
    static constexpr int kCells = kStride * (Size::kMaxSide + 2 * kReach + 1);

    /// One nest being followed.
    struct Probe {
        Hashes hashes;
        ShapeKey key;
        int move;
        int center;  ///< In `sights_`.
        int rings;
    };
    struct Nest;

    [[nodiscard]] static int index_of(Point point) {
        return (point.row + kReach) * kStride + point.col + kReach;
    }
    void start(std::span<const Point> moves, Nests nests);
    void start(const Nest& nest, std::span<const Point> moves);
    template <int Ring>
    void grow(Probe& probe) const;
    template <int Ring>
    void match_ring(const ShapeTable& table);

    /// What each cell shows, with a wide edge: first with few liberties, and then with all.
    std::array<std::uint8_t, 2 * kCells> sights_{};
    std::array<std::optional<Point>, 2> recent_;
    FixedList<Probe, kNests * kMaxPoints> probes_;
    FixedList<Match, kNests * kRings * kMaxPoints> matches_;
};

}  // namespace hayago::playout

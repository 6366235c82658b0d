#include "playout/prior/shapes.hpp"

#include <algorithm>
#include <utility>

#include "engine/board/zobrist.hpp"
#include "playout/prior/features.hpp"

// Any change to what is hashed here changes the weights file's format.
namespace hayago::playout {

struct ShapeReader::Nest {
    int rings;
    bool all_liberties = false;  ///< Otherwise only those of the centre's four sides show.
    int marked = -1;             ///< Which recent move is marked, if any.
    bool around_mark = false;    ///< Whether that move is the centre, and the candidate the mark.
};

namespace {

using Hashes = ShapeReader::Hashes;

// A sight is the edge, an empty point, or a stone of either side with one to four liberties.
constexpr int kEdgeSight = 0;
constexpr int kEmptySight = 1;
constexpr int kSights = 2 + 2 * BoardFacts::kManyLiberties;

constexpr int sight_of(const BoardFacts::Stone& stone) {
    const int liberties = std::min(stone.liberties, BoardFacts::kManyLiberties);
    return kEmptySight + liberties + (stone.ours ? 0 : BoardFacts::kManyLiberties);
}

/// The sight with its liberties counted no further than `most`.
constexpr int blurred(int sight, int most) {
    if (sight <= kEmptySight) return sight;
    const int liberties = (sight - 2) % BoardFacts::kManyLiberties + 1;
    return sight - liberties + std::min(liberties, most);
}

constexpr int kRings = ShapeReader::kRings;
constexpr std::array<int, kRings + 1> kRingStarts{0, 8, 12, 20, 28, 36, 48, 60};
constexpr int kMarkReach = 5;
constexpr int kMarkSide = 2 * kMarkReach + 1;

/// The points around a centre, nearest first.
constexpr auto kOffsets = [] {
    std::array<Point, kRingStarts.back()> offsets{};
    int count = 0;
    for (int distance = 2; distance <= kRings + 2; ++distance) {
        for (int row = -4; row <= 4; ++row) {
            for (int col = -4; col <= 4; ++col) {
                if (shape_distance({col, row}) == distance) offsets[count++] = {col, row};
            }
        }
    }
    return offsets;
}();

constexpr Hashes hashes_of(Point offset, int meaning) {
    std::array<std::uint32_t, kSymmetries> all{};
    for (int symmetry = 0; symmetry < kSymmetries; ++symmetry) {
        const Point turned = transformed(offset, symmetry);
        const int seed = (meaning * 16 + turned.row + 8) * 16 + turned.col + 8;
        all[symmetry] = static_cast<std::uint32_t>(scramble(seed));
    }
    return {Hashes::Half{all[0], all[1], all[2], all[3]},
            Hashes::Half{all[4], all[5], all[6], all[7]}};
}

/// By point, then by sight. The second half of the sights show all liberties.
constexpr auto kSightHashes = [] {
    std::array<std::array<Hashes, 2 * kSights>, kOffsets.size()> table{};
    for (std::size_t i = 0; i < table.size(); ++i) {
        for (int sight = 0; sight < kSights; ++sight) {
            table[i][sight] = hashes_of(kOffsets[i], blurred(sight, i < 4 ? 3 : 1));
            table[i][kSights + sight] = hashes_of(kOffsets[i], kSights + sight);
        }
    }
    return table;
}();

/// By kind of mark, then by offset.
constexpr auto kMarkHashes = [] {
    std::array<std::array<Hashes, kMarkSide * kMarkSide>, 3> table{};
    for (int kind = 0; kind < 3; ++kind) {
        for (int i = 0; i < kMarkSide * kMarkSide; ++i) {
            const Point offset{i % kMarkSide - kMarkReach, i / kMarkSide - kMarkReach};
            table[kind][i] = hashes_of(offset, 2 * kSights + kind);
        }
    }
    return table;
}();

/// Calls `visit` with each ring's number as a constant.
template <class Visit>
void for_each_ring(Visit visit) {
    [&]<int... Ring>(std::integer_sequence<int, Ring...>) {
        (visit(std::integral_constant<int, Ring>{}), ...);
    }(std::make_integer_sequence<int, kRings>{});
}

}  // namespace

void ShapeReader::set_position(const BoardFacts& facts) {
    const Layout layout = Layout::holding(facts.size);
    sights_.fill(kEdgeSight);
    for (int row = 0; row < facts.size.height; ++row) {
        std::fill_n(&sights_[index_of({0, row})], facts.size.width, kEmptySight);
    }
    for (const BoardFacts::Stone& stone : facts.stones) {
        sights_[index_of(layout.point(stone.cell))] = static_cast<std::uint8_t>(sight_of(stone));
    }
    for (int i = 0; i < kCells; ++i) sights_[kCells + i] = sights_[i] + kSights;
    for (std::size_t i = 0; i < recent_.size(); ++i) {
        const Cell cell = facts.recent.cells[i];
        recent_[i] = cell.is_none() ? std::nullopt : std::optional{layout.point(cell)};
    }
}

void ShapeReader::start(std::span<const Point> moves, Nests nests) {
    static constexpr std::array<Nest, kNests> kAll{{
        {.rings = kRings},
        {.rings = kLibertyRings, .all_liberties = true},
        {.rings = 5, .marked = 0},
        {.rings = 2, .marked = 1},
        {.rings = 4, .marked = 0, .around_mark = true},
    }};
    probes_.clear();
    for (const Nest& nest : kAll) {
        if (nests != (nest.marked < 0 ? Nests::Marked : Nests::OfStones)) start(nest, moves);
    }
}

void ShapeReader::start(const Nest& nest, std::span<const Point> moves) {
    if (nest.marked < 0) {
        const int view = nest.all_liberties ? kCells : 0;
        for (int i = 0; i < std::ssize(moves); ++i) {
            probes_.push_back({Hashes{}, ShapeKey{}, i, view + index_of(moves[i]), nest.rings});
        }
        return;
    }
    const std::optional<Point> mark = recent_[nest.marked];
    if (!mark) return;
    const auto& hashes = kMarkHashes[nest.around_mark ? 2 : nest.marked];
    const int reach = nest.marked == 0 ? 2 * kMarkReach : kMarkReach + 1;
    for (int i = 0; i < std::ssize(moves); ++i) {
        const Point offset = nest.around_mark ? moves[i] - *mark : *mark - moves[i];
        if (shape_distance(offset) > reach) continue;
        const int index = (offset.row + kMarkReach) * kMarkSide + offset.col + kMarkReach;
        probes_.push_back({hashes[index], ShapeKey{}, i,
                           index_of(nest.around_mark ? *mark : moves[i]), nest.rings});
    }
}

template <int Ring>
void ShapeReader::grow(Probe& probe) const {
    auto [low, high] = probe.hashes;
    const std::uint8_t* center = &sights_[probe.center];
    for (int i = kRingStarts[Ring]; i < kRingStarts[Ring + 1]; ++i) {
        const Hashes& seen = kSightHashes[i][center[kOffsets[i].row * kStride + kOffsets[i].col]];
        low ^= seen.low;
        high ^= seen.high;
    }
    probe.hashes = {low, high};
    // A symmetry only reorders the eight hashes, so it leaves their sum alone.
    Hashes::Half sums = low + high;
    sums += __builtin_shufflevector(sums, sums, 2, 3, 0, 1);
    sums += __builtin_shufflevector(sums, sums, 1, 0, 3, 2);
    probe.key = static_cast<ShapeKey>((sums[0] * 0x9E3779B97F4A7C15U) >> 32U);
}

template <int Ring>
void ShapeReader::match_ring(const ShapeTable& table) {
    for (Probe& probe : probes_) {
        grow<Ring>(probe);
        table.prefetch(probe.key);
    }
    std::size_t kept = 0;
    for (const Probe& probe : probes_) {
        const int slot = table.find(probe.key);
        const bool known = slot != ShapeTable::kUnknown;
        matches_.push_back_if(known, {static_cast<std::int16_t>(probe.move), Ring, slot});
        const bool goes_on = known & (Ring + 1 < probe.rings);
        probes_[kept] = probe;
        kept += std::size_t{goes_on};
    }
    probes_.truncate(kept);
}

std::span<const ShapeReader::Match> ShapeReader::match(std::span<const Point> moves,
                                                       const ShapeTable& table, Nests nests) {
    start(moves, nests);
    matches_.clear();
    for_each_ring([&](auto ring) { match_ring<ring>(table); });
    return matches_;
}

std::vector<std::vector<ShapeKey>> ShapeReader::nests(Point move) {
    start({&move, 1}, Nests::All);
    std::vector<std::vector<ShapeKey>> keys;
    for (Probe& probe : probes_) {
        keys.emplace_back();
        for_each_ring([&](auto ring) {
            if (ring >= probe.rings) return;
            grow<ring>(probe);
            keys.back().push_back(probe.key);
        });
    }
    return keys;
}

}  // namespace hayago::playout

#include "playout/prior/shapes.hpp"

#include <algorithm>
#include <cstring>

#include "engine/zobrist.hpp"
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
constexpr int kSights = 2 + 2 * Survey::kManyLiberties;

constexpr int sight_of(const Survey::Stone& stone) {
    return kEmptySight + stone.liberties + (stone.ours ? 0 : Survey::kManyLiberties);
}

/// The sight with its liberties counted no further than `most`.
constexpr int blurred(int sight, int most) {
    if (sight <= kEmptySight) return sight;
    const int liberties = (sight - 2) % Survey::kManyLiberties + 1;
    return sight - liberties + std::min(liberties, most);
}

constexpr int kRings = 7;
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
    Hashes hashes;
    for (int symmetry = 0; symmetry < kSymmetries; ++symmetry) {
        const Point turned = transformed(offset, symmetry);
        const int seed = (meaning * 16 + turned.row + 8) * 16 + turned.col + 8;
        hashes.values[symmetry] = static_cast<std::uint32_t>(scramble(seed));
    }
    return hashes;
}

template <int Points, bool AllLiberties>
constexpr auto kSightHashes = [] {
    std::array<std::array<Hashes, kSights>, Points> table{};
    for (int i = 0; i < Points; ++i) {
        for (int sight = 0; sight < kSights; ++sight) {
            const int meaning = AllLiberties ? kSights + sight : blurred(sight, i < 4 ? 3 : 1);
            table[i][sight] = hashes_of(kOffsets[i], meaning);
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

/// Half of a Hashes, which every processor has a register for.
using FourHashes [[gnu::vector_size(16)]] = std::uint32_t;

FourHashes half_of(const Hashes& hashes, int half) {
    FourHashes four;
    std::memcpy(&four, &hashes.values[4 * half], sizeof four);
    return four;
}

}  // namespace

void ShapeReader::set_position(const Survey& survey) {
    const Layout layout = Layout::holding(survey.size);
    sights_.fill(kEdgeSight);
    for (int row = 0; row < survey.size.height; ++row) {
        std::fill_n(&sights_[index_of({0, row})], survey.size.width, kEmptySight);
    }
    for (const Survey::Stone& stone : survey.stones) {
        sights_[index_of(layout.point(stone.cell))] = static_cast<std::uint8_t>(sight_of(stone));
    }
    for (std::size_t i = 0; i < recent_.size(); ++i) {
        const Cell cell = survey.recent.cells[i];
        recent_[i] = cell.is_none() ? std::nullopt : std::optional{layout.point(cell)};
    }
}

std::span<const ShapeReader::Nest> ShapeReader::all_nests() {
    static constexpr std::array kNests{
        Nest{.rings = kRings},
        Nest{.rings = 2, .all_liberties = true},
        Nest{.rings = 5, .marked = 0},
        Nest{.rings = 2, .marked = 1},
        Nest{.rings = 4, .marked = 0, .around_mark = true},
    };
    return kNests;
}

void ShapeReader::start(const Nest& nest, std::span<const Point> moves) {
    probes_.clear();
    if (nest.marked >= 0 && !recent_[nest.marked]) return;
    for (int i = 0; i < std::ssize(moves); ++i) {
        if (nest.marked < 0) {
            probes_.push_back({{}, i, index_of(moves[i]), {}});
            continue;
        }
        Point center = moves[i];
        Point mark = *recent_[nest.marked];
        if (nest.around_mark) std::swap(center, mark);
        const Point offset = mark - center;
        if (shape_distance(offset) > (nest.marked == 0 ? 2 * kMarkReach : kMarkReach + 1)) continue;
        const int index = (offset.row + kMarkReach) * kMarkSide + offset.col + kMarkReach;
        probes_.push_back(
            {kMarkHashes[nest.around_mark ? 2 : nest.marked][index], i, index_of(center), {}});
    }
}

void ShapeReader::grow(const Nest& nest, int ring) {
    static constexpr auto kSteps = [] {
        std::array<int, kOffsets.size()> steps{};
        std::ranges::transform(kOffsets, steps.begin(),
                               [](Point offset) { return offset.row * kStride + offset.col; });
        return steps;
    }();
    const auto* table = nest.all_liberties ? kSightHashes<kRingStarts[2], true>.data()
                                           : kSightHashes<kRingStarts.back(), false>.data();
    for (Probe& probe : probes_) {
        std::array<FourHashes, 2> halves{half_of(probe.hashes, 0), half_of(probe.hashes, 1)};
        for (int quad = kRingStarts[ring]; quad < kRingStarts[ring + 1]; quad += 4) {
            for (int i = quad; i < quad + 4; ++i) {
                const Hashes& seen = table[i][sights_[probe.center + kSteps[i]]];
                halves[0] ^= half_of(seen, 0);
                halves[1] ^= half_of(seen, 1);
            }
        }
        std::memcpy(probe.hashes.values.data(), halves.data(), sizeof halves);
        // A symmetry only reorders the eight hashes, so it leaves their sum alone.
        const FourHashes sums = halves[0] + halves[1];
        const std::uint32_t sum = sums[0] + sums[1] + sums[2] + sums[3];
        probe.key = static_cast<ShapeKey>((sum * 0x9E3779B97F4A7C15U) >> 32U);
    }
}

std::span<const ShapeReader::Match> ShapeReader::match(std::span<const Point> moves,
                                                       const ShapeTable& table) {
    std::size_t found = 0;
    for (const Nest& nest : all_nests()) {
        start(nest, moves);
        for (int ring = 0; ring < nest.rings && !probes_.empty(); ++ring) {
            grow(nest, ring);
            if (matches_.size() < found + probes_.size())
                matches_.resize(2 * (found + probes_.size()));
            for (const Probe& probe : probes_) table.prefetch(probe.key);
            std::size_t kept = 0;
            for (const Probe& probe : probes_) {
                const int slot = table.find(probe.key);
                matches_[found + kept] = {probe.move, slot};
                probes_[kept] = probe;
                kept += slot != ShapeTable::kUnknown ? 1 : 0;
            }
            found += kept;
            probes_.resize(kept);
        }
    }
    return std::span{matches_}.first(found);
}

std::vector<std::vector<ShapeKey>> ShapeReader::nests(Point move) {
    std::vector<std::vector<ShapeKey>> keys;
    for (const Nest& nest : all_nests()) {
        start(nest, {&move, 1});
        if (probes_.empty()) continue;
        keys.emplace_back(nest.rings);
        for (int ring = 0; ring < nest.rings; ++ring) {
            grow(nest, ring);
            keys.back()[ring] = probes_.front().key;
        }
    }
    return keys;
}

}  // namespace hayago::playout

#include "playout/prior/features.hpp"

#include <algorithm>
#include <cstdlib>

namespace hayago::playout {
namespace {

/// A table of features, one for each combination of a few small numbers. It follows `Previous`.
template <class Previous, int... Extents>
struct Family {
    static constexpr int kEnd = Previous::kEnd + (Extents * ...);

    /// A number past its extent counts as the last one.
    static int at(auto... numbers) {
        int index = 0;
        ((index = index * Extents + std::min(static_cast<int>(numbers), Extents - 1)), ...);
        return Previous::kEnd + index;
    }
};

struct NoFamily {
    static constexpr int kEnd = 0;
};

constexpr int kStages = 7;
constexpr int kSizes = 6;

// Changing these changes the weights file's format.
using Passing = Family<NoFamily, 2, kStages>;
using Lines = Family<Passing, 8, 8, kStages>;
using Influence = Family<Lines, 6, 6, 5, kStages>;
using FromLast = Family<Influence, 10, 14>;
using FromOwnLast = Family<FromLast, 10, 14>;
using FromLastTwo = Family<FromOwnLast, 16, 16, 2>;
using FromOlder = Family<FromLastTwo, 14, 14>;
using Locality = Family<FromOlder, 12, kStages, 2>;
using Liberties = Family<Locality, 7, 6, 4, 6>;
using Attack = Family<Liberties, 6, kSizes, 6, 6, 2>;
using Captures = Family<Attack, kSizes, kSizes, 2, 4, 3>;
using OwnAtari = Family<Captures, kSelfAtariKinds, kSizes, 2, 3>;
using Ladders = Family<OwnAtari, 2, 2, 2, 4, kSizes, 3>;
using KoThreat = Family<Ladders, 2, 2, 5, kSizes, 3>;
using Contact = Family<KoThreat, 6, kSizes, 6, 3>;
constexpr int kBankSize = Contact::kEnd;

constexpr int kLargestSmallBoard = 11 * 11;
constexpr Point kFarAway{100, 100};

/// 0, 1, 2, 3 to 4, 5 to 8, or more stones.
int grade(int stones) { return std::min(stones, 3) + int{stones > 4} + int{stones > 8}; }

int stage_of(const BoardFacts& facts) {
    const int percent_full = 100 * static_cast<int>(facts.stones.size()) / facts.size.area();
    constexpr std::array<int, kStages - 1> kStarts{4, 12, 24, 38, 52, 66};
    return static_cast<int>(std::ranges::upper_bound(kStarts, percent_full) - kStarts.begin());
}

template <class OffsetFamily>
int offset_feature(Point offset) {
    const int across = std::abs(offset.col);
    const int up = std::abs(offset.row);
    return OffsetFamily::at(std::min(across, up), std::max(across, up));
}

}  // namespace

int FeatureReader::count() { return 2 * kBankSize; }

FeatureReader::FeatureReader(const BoardFacts& facts)
    : size_{facts.size},
      bank_{size_.area() <= kLargestSmallBoard ? kBankSize : 0},
      stage_{stage_of(facts)},
      ko_fight_{facts.ko_fight},
      after_pass_{facts.recent.cells[0].is_none()} {
    const Layout layout = Layout::holding(size_);
    std::ranges::transform(facts.recent.cells, recent_.begin(), [&](Cell cell) {
        return cell.is_none() ? kFarAway : layout.point(cell);
    });
}

Features FeatureReader::read(Point point, const MoveTactics& move) const {
    Features features;
    const auto add = [&](int feature) { features.push_back(bank_ + feature); };

    const int from_side = std::min(point.col, size_.width - 1 - point.col);
    const int from_end = std::min(point.row, size_.height - 1 - point.row);
    const int line = std::min(from_side, from_end);
    add(Lines::at(line, std::max(from_side, from_end), stage_));
    add(Influence::at(move.our_distance, move.their_distance, line, stage_));

    const int from_last = shape_distance(point - recent_[0]);
    add(offset_feature<FromLast>(point - recent_[0]));
    add(offset_feature<FromOwnLast>(point - recent_[1]));
    add(FromLastTwo::at(from_last, shape_distance(point - recent_[1]), ko_fight_));
    add(FromOlder::at(shape_distance(point - recent_[2]), shape_distance(point - recent_[3])));
    add(Locality::at(from_last / 2, stage_, move.vital_point));
    if (move.size == 0) return features;  // It touches no stone.

    const int remoteness = int{from_last > 3} + int{from_last > 7};
    const int size = grade(move.size);
    const int enemy_size = grade(move.weakest_enemy_size);
    add(Liberties::at(move.liberties, move.weakest_friend, move.friends, move.enemy_liberties));
    add(Attack::at(move.weakest_enemy, enemy_size, move.weakest_enemy_rival, move.enemy_liberties,
                   move.traps));
    add(Captures::at(grade(move.captured), grade(move.rescued), move.laddered, move.liberties,
                     remoteness));
    add(OwnAtari::at(move.self_atari, size, ko_fight_, remoteness));
    add(Ladders::at(move.laddered, move.was_in_danger, move.traps, move.weakest_friend, size,
                    remoteness));
    add(KoThreat::at(ko_fight_, point == recent_[3] || shape_distance(point - recent_[2]) == 2,
                     move.weakest_enemy, enemy_size, remoteness));
    add(Contact::at(move.weakest_friend, size, move.weakest_enemy, remoteness));
    return features;
}

Features FeatureReader::read_pass() const {
    Features features;
    features.push_back(bank_ + Passing::at(after_pass_, stage_));
    return features;
}

}  // namespace hayago::playout

#include "playout/katago/features.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

#include "playout/core/position.hpp"
#include "playout/core/random.hpp"
#include "playout/katago/area.hpp"

namespace hayago::playout::katago {
namespace {

// The first plane of each kind. The rest are for KataGo's encore, which we never play.
constexpr int kBoardPlane = 0;
constexpr int kStonePlanes = 1;
constexpr int kLibertyPlanes = 3;
constexpr int kBanPlane = 6;
constexpr int kHistoryPlanes = 9;
constexpr int kLadderPlanes = 14;
constexpr int kAttackPlane = 17;
constexpr int kAreaPlanes = 18;

constexpr int kPassGlobals = 0;
constexpr int kKomiGlobal = 5;
constexpr int kKoGlobals = 6;
constexpr int kSuicideGlobal = 8;
constexpr int kTerritoryGlobal = 9;
constexpr int kTaxGlobals = 10;
constexpr int kPassEndsGlobal = 14;
constexpr int kAdvantageGlobals = 15;
constexpr int kButtonGlobal = 17;
constexpr int kParityGlobal = 18;

constexpr std::size_t kMovesShown = 5;
constexpr std::size_t kBoardsShown = 3;

/// A triangle wave, which rises through zero at each komi that allows a draw.
float parity_of(float komi, int area) {
    const float phase = (komi - static_cast<float>(area % 2) + 0.5F) / 2;
    return 0.5F - std::abs(2 * (phase - std::floor(phase)) - 1);
}

}  // namespace

std::uint64_t Features::key() const {
    std::uint64_t hash = mixed(mover, may_have_no_result);
    for (const Points& plane : planes) {
        std::uint64_t sum = 0;
        plane.for_each([&](Cell cell) { sum ^= scramble(cell.index()); });
        hash = mixed(hash, sum);
    }
    for (const float global : globals) hash = mixed(hash, std::bit_cast<std::uint32_t>(global));
    return hash;
}

std::uint64_t FeatureReader::situation(std::uint64_t hash, Color to_move) const {
    return rules_.ko == KoRule::Positional || to_move == Color::Black ? hash : ~hash;
}

void FeatureReader::set_root(const Game& game, Color to_move) {
    size_ = game.size();
    rules_ = game.rules();
    root_mover_ = to_move;
    seen_.clear();
    for (const Situation& each : game.situations()) {
        seen_.insert(situation(each.hash, each.to_move));
    }

    moves_.clear();
    boards_.assign(1, Stones{game.start()});
    root_has_button_ = rules_.has_button();
    for (const Move move : game.moves()) {
        const Cell cell = cell_of(kLayout, move);
        moves_.push_back(
            {move.color, cell, move.is_pass() && !std::exchange(root_has_button_, false)});
        if (boards_.size() == kBoardsShown) boards_.erase(boards_.begin());
        boards_.emplace_back(boards_.back()).play(move.color, cell);
    }
    boards_.back() = Stones{game.board()};
    if (const auto ko = game.board().ko(); ko && ko->color != to_move) boards_.back().ko = {};
    boards_.insert(boards_.begin(), kBoardsShown - boards_.size(), Stones{boards_.front()});
    root_moves_ = moves_.size();
}

void FeatureReader::play_line(std::span<const Cell> line) {
    moves_.resize(root_moves_);
    boards_.resize(kBoardsShown);
    seen_on_line_.clear();
    has_button_ = root_has_button_;
    Color mover = root_mover_;
    for (const Cell step : line) {
        const Cell cell = cell_of(kLayout, move_at(Layout::holding(size_), mover, step));
        moves_.push_back({mover, cell, cell.is_none() && !std::exchange(has_button_, false)});
        boards_.emplace_back(boards_.back()).play(mover, cell);
        mover = opponent(mover);
        seen_on_line_.push_back(situation(boards_.back().hash, mover));
    }
}

Features FeatureReader::read(std::span<const Cell> line, Handicaps handicaps) {
    play_line(line);
    const Stones& stones = boards_.back();
    Features features;
    const Color mover = features.mover = line.size() % 2 == 0 ? root_mover_ : opponent(root_mover_);
    add_stones(features);
    add_bans(features);

    const std::size_t moves_shown = add_history(features);
    for (std::size_t age = 0; age < kBoardsShown; ++age) {
        const Ladders ladders = ladders_of(boards_.rbegin()[std::min(age, moves_shown)]);
        features.planes[kLadderPlanes + age] = ladders.caught;
        if (age == 0) features.planes[kAttackPlane] = ladders.attacks[opponent(mover)];
    }
    if (rules_.scoring == Scoring::Area) {
        const bool fears_suicide = rules_.suicide || fears_suicide_always_;
        const ByColor<Points> area = area_of(
            stones, fears_suicide ? Suicide::Allowed : Suicide::Forbidden, rules_.tax_in_force());
        features.planes[kAreaPlanes] = area[mover];
        features.planes[kAreaPlanes + 1] = area[opponent(mover)];
    }
    add_rules(features, handicaps);
    return features;
}

void FeatureReader::add_stones(Features& features) const {
    const Stones& stones = boards_.back();
    features.planes[kBoardPlane] = stones.empty | stones.of[Color::Black] | stones.of[Color::White];
    features.planes[kStonePlanes] = stones.of[features.mover];
    features.planes[kStonePlanes + 1] = stones.of[opponent(features.mover)];
    for (const Points& army : stones.of.values) {
        for_each_part(army, army, [&](const Points& chain) {
            const int liberties = stones.liberties(chain).count();
            if (liberties <= 3) features.planes[kLibertyPlanes + liberties - 1] |= chain;
        });
    }
}

void FeatureReader::add_bans(Features& features) const {
    const Stones& stones = boards_.back();
    const Color mover = features.mover;
    const Points& in_atari = features.planes[kLibertyPlanes];
    const Points captures = (stones.of[opponent(mover)] & in_atari).neighbors();
    const Points breathing = (stones.empty | (stones.of[mover] - in_atari)).neighbors() | captures;
    features.moves = (stones.empty & breathing) - Points::of(stones.ko);
    Points& banned = features.planes[kBanPlane] = Points::of(stones.ko);
    if (rules_.ko == KoRule::Simple) return;

    const Points suicides = (stones.empty - breathing) & stones.of[mover].neighbors();
    (features.moves | suicides.only_if(rules_.suicide)).for_each([&](Cell cell) {
        std::uint64_t hash = stones.hash ^ zobrist_key(mover, kLayout.point(cell));
        if (captures.contains(cell) || suicides.contains(cell)) {
            Stones next = stones;
            next.play(mover, cell);
            hash = next.hash;
        }
        const std::uint64_t key = situation(hash, opponent(mover));
        if (seen_.contains(key) || std::ranges::count(seen_on_line_, key) > 0) {
            banned |= Points::of(cell);
        }
    });
}

std::size_t FeatureReader::add_history(Features& features) const {
    if (!moves_.empty() && moves_.back().offers_end && moves_.back().color != features.mover) {
        // It would take it that a pass ends the game with every stone alive.
        if (rules_.scoring == Scoring::Area && !rules_.dead_stones_stay) return 0;
        features.globals[kPassEndsGlobal] = 1;
    }
    std::size_t shown = 0;
    Color color = features.mover;
    for (auto move = moves_.rbegin(); move != moves_.rend() && shown < kMovesShown; ++move) {
        color = opponent(color);
        if (move->color != color) break;
        features.planes[kHistoryPlanes + shown] = Points::of(move->cell);
        features.globals[kPassGlobals + shown++] = move->cell.is_none() ? 1 : 0;
        // It has never seen a game go on after two passes.
        if (move->offers_end && move + 1 != moves_.rend() && move[1].offers_end) break;
    }
    return shown;
}

Ladders FeatureReader::ladders_of(const Stones& stones) {
    const std::uint64_t key = mixed(stones.hash, stones.ko.index(), size_.width, size_.height);
    Ladders ladders;
    if (ladders_.find(key, ladders)) return ladders;
    Ladders kept = ladders = read_ladders(stones, size_);
    ladders_.swap_in(key, kept);
    return ladders;
}

void FeatureReader::add_rules(Features& features, Handicaps handicaps) const {
    std::array<float, kGlobals>& globals = features.globals;
    const auto most = static_cast<float>(size_.area() + 20);
    const float komi = std::clamp(handicaps.komi, -most, most);
    globals[kKomiGlobal] = komi / 20;
    if (rules_.ko != KoRule::Simple) {
        globals[kKoGlobals] = 1;
        globals[kKoGlobals + 1] = rules_.ko == KoRule::Positional ? 0.5F : -0.5F;
    }
    const bool is_area = rules_.scoring == Scoring::Area;
    globals[kSuicideGlobal] = rules_.suicide ? 1 : 0;
    globals[kTerritoryGlobal] = is_area ? 0 : 1;
    globals[kTaxGlobals] = rules_.tax_in_force() != Tax::None ? 1 : 0;
    globals[kTaxGlobals + 1] = rules_.tax_in_force() == Tax::All ? 1 : 0;
    if (handicaps.advantage != 0) {
        globals[kAdvantageGlobals] = 1;
        globals[kAdvantageGlobals + 1] = handicaps.advantage / 2;
    }
    globals[kButtonGlobal] = has_button_ ? 1 : 0;
    if (is_area) globals[kParityGlobal] = parity_of(komi, size_.area());
    features.may_have_no_result = !is_area || rules_.ko == KoRule::Simple;
}

}  // namespace hayago::playout::katago

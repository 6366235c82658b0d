#pragma once

#include <cstdint>
#include <map>

#include "playout/evaluate/evaluator.hpp"

// What a search, which may be running, can say of itself.
namespace hayago::playout {

inline constexpr std::size_t kLongestReportedLine = 30;

/// The little that time management needs, cheap enough to ask for after every visit.
struct Progress {
    struct Choice {
        std::int64_t visits = 0;
        double win_rate = 0.5;
        double utility = 0;  ///< What the search goes by, on the same scale.
    };

    std::int64_t visits = 0;      ///< In this search alone.
    std::int64_t all_visits = 0;  ///< With those kept from earlier ones.
    Choice leader{};              ///< By visits.
    Choice runner_up{};
    int choices = 0;  ///< The moves at the root, the pass among them.

    void add_move(std::int64_t move_visits, double win_rate, double utility);
};

/// A sum of samples of Black's ownership.
struct OwnershipSum {
    std::int64_t samples = 0;
    CellMap<double> sums;
    CellMap<double> squares;

    void add(const CellMap<float>& sample, const Layout& layout);
    OwnershipSum& operator+=(const OwnershipSum& other);
    [[nodiscard]] Grid<float> for_mover(const Position& position) const;
    [[nodiscard]] Grid<float> deviation(const Position& position) const;
};

/// What one search has seen that the tree does not keep.
struct Totals {
    std::int64_t leaves = 0;  ///< The visits that ended in an evaluation or a finished game.
    std::int64_t nodes = 0;
    OwnershipSum ownership;
    std::map<int, OwnershipSum> move_ownership;  ///< By the index of the first move's cell.

    void add_ownership(const Leaf& leaf, Layout layout, bool is_kept_by_move);
    Totals& operator+=(const Totals& other);
};

/// The lower end of the 95% Wilson interval.
[[nodiscard]] double wilson_bound(double rate, double visits);

}  // namespace hayago::playout

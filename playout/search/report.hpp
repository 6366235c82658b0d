#pragma once

#include <cstdint>
#include <map>

#include <hayago/snapshot.hpp>

#include "playout/search/root.hpp"

// Reads a tree, which may be growing, into what callers see.
namespace hayago::playout {

/// The little that time management needs, cheap enough to ask for every millisecond.
struct Progress {
    std::int64_t visits = 0;  ///< In this search alone.
    std::int64_t best_visits = 0;
    std::int64_t runner_up_visits = 0;
    double best_win_rate = 0.5;
    double runner_up_win_rate = 0.5;
    int choices = 0;  ///< The moves at the root, the pass among them.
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
    std::int64_t visits = 0;
    std::int64_t nodes = 0;
    OwnershipSum ownership;
    std::map<int, OwnershipSum> move_ownership;  ///< By the index of the first move's cell.

    Totals& operator+=(const Totals& other);
};

/// What one visit amounts to.
struct Visit {
    int playouts = 1;
    double worth = 1;  ///< As evidence, against one result of a game.
};

/// `stem` is the edge that leads to the root. This leaves `visits` to the caller.
[[nodiscard]] Progress progress_of(Edge stem);
[[nodiscard]] Snapshot snapshot_of(Edge stem, const Root& root, const Totals& totals, Visit visit);

}  // namespace hayago::playout

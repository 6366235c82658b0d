#pragma once

#include <memory>
#include <vector>

#include "playout/search/fight_judge.hpp"
#include "playout/search/subject.hpp"

namespace hayago::playout {

/// What one search knows better than its evaluator, or is told to see otherwise. It depends on the
/// root, so it comes after the cache.
class Corrections {
public:
    /// The factory must outlive it.
    Corrections(const Factory& factory, Size size) : factory_{factory}, size_{size} {}

    /// `subject` must stay until the next call.
    void start(const Subject& subject);
    /// The leaf must have its value and ownership. True if reading has decided a fight there.
    bool apply(Leaf& leaf);

private:
    void raise_urgent_moves(std::span<RatedMove> moves) const;
    void blend(Leaf& leaf);

    const Factory& factory_;
    Size size_;
    const Subject* subject_ = nullptr;
    FightJudge fights_;
    std::vector<Cell> urgent_;  ///< Moves that must be tried, whatever the evaluator thinks.
    // Only for a blend.
    std::unique_ptr<BoardReader> board_;
    std::unique_ptr<Prior> patterns_;
};

}  // namespace hayago::playout

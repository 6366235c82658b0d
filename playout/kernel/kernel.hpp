#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "playout/fixed_list.hpp"
#include "playout/kernel/kernel_name.hpp"
#include "playout/policy/options.hpp"
#include "playout/position.hpp"
#include "playout/prior/survey.hpp"
#include "playout/search/node.hpp"
#include "playout/tuning.hpp"

// All that the rest of the program sees of the vector code. A kernel is that code compiled for one
// instruction set; each object it makes serves one board size, on one thread.
namespace hayago::playout {

class PolicyTable;

/// One game to be played out.
struct Playout {
    static constexpr int kMaxOpening = 256;
    /// A game that has not ended after this many moves for each point is counted as it stands.
    static constexpr int kMovesPerPoint = 3;
    static constexpr int kMaxMoves = kMaxOpening + kMovesPerPoint * kMaxPoints;

    /// In: the moves from the root to start with. Out: those and all that followed.
    FixedList<Cell, kMaxMoves> moves;
    bool already_over = false;    ///< In: count the position after those moves as it stands.
    bool wants_owners = false;    ///< In.
    int margin = 0;               ///< Out: Black's area less White's.
    CellMap<std::int8_t> owners;  ///< Out, if wanted: 1 for Black, -1 for White, 0 for neither.
};

/// Evaluates leaves by playing them out.
class Simulator {
public:
    virtual ~Simulator() = default;
    /// How many playouts it takes at a time to run at full speed.
    [[nodiscard]] virtual int batch_size() const = 0;
    virtual void set_root(const Position& root) = 0;
    virtual void run(std::span<Playout> playouts) = 0;
};

/// Runs playouts that have no opening, whatever moves they held before.
inline void play_from_root(Simulator& simulator, std::span<Playout> playouts) {
    for (Playout& playout : playouts) playout.moves.clear();
    simulator.run(playouts);
}

/// Picks moves in the tree, and learns from playouts which to pick.
class TreePolicy {
public:
    virtual ~TreePolicy() = default;
    /// The best of a node's moves, in a position that has been visited `visits` times.
    [[nodiscard]] virtual Choice most_urgent(Node& node, int visits) const = 0;
    /// Starts on a finished playout, whose nodes must then be credited from the deepest up.
    virtual void review(std::span<const Cell> moves) = 0;
    /// `reward` is for the side that moves at `ply`.
    virtual void credit(Node& node, int ply, Reward reward) = 0;
};

/// Reads a position for the tree's prior.
class Surveyor {
public:
    virtual ~Surveyor() = default;
    virtual void set_root(const Position& root) = 0;
    virtual void return_to_root() = 0;
    /// Plays a legal move, or a pass, for the side to move.
    virtual void play(Cell cell) = 0;

    /// Board::hash of the present position, and of the one after a legal move.
    [[nodiscard]] virtual std::uint64_t hash() const = 0;
    [[nodiscard]] virtual std::uint64_t hash_after(Cell cell) const = 0;
    virtual void survey(Survey& survey) = 0;
    /// What a legal move would do. The position must have been surveyed.
    [[nodiscard]] virtual MoveTactics read(Cell cell) const = 0;
};

/// Shows the learned policy's options along a game, for training and tests.
class PolicyObserver {
public:
    virtual ~PolicyObserver() = default;
    virtual void set_root(const Position& root) = 0;
    virtual void play(Cell cell) = 0;
    virtual void list_options(PolicyOptions& options) const = 0;
};

struct Kernel {
    std::unique_ptr<Simulator> (*uniform_simulator)(Size size, std::uint64_t seed);
    /// The same playouts on the incremental board, even where another way is faster.
    std::unique_ptr<Simulator> (*incremental_simulator)(Size size, std::uint64_t seed);
    /// The table must outlive what is made from it.
    std::unique_ptr<Simulator> (*learned_simulator)(Size size, std::uint64_t seed,
                                                    const PolicyTable& table);
    std::unique_ptr<PolicyObserver> (*policy_observer)(Size size, const PolicyTable& table);
    std::unique_ptr<Surveyor> (*surveyor)(Size size);
    std::unique_ptr<TreePolicy> (*tree_policy)(Size size, const Tuning& tuning);
};

/// Throws std::invalid_argument if this processor cannot run it.
[[nodiscard]] const Kernel& kernel(KernelName name);

}  // namespace hayago::playout

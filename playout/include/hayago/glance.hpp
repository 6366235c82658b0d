#pragma once

#include <memory>
#include <optional>

#include <hayago/game.hpp>
#include <hayago/human.hpp>
#include <hayago/settings.hpp>

namespace hayago {

inline constexpr double kMostAdvantage = 3;

struct GlanceQuery {
    std::optional<Color> color{};  ///< Who moves, if not the side whose turn it is.
    int symmetry = 0;              ///< From 0 to 7, as KataGo numbers them.
    double optimism = 0.2;         ///< From 0 to 1: the share of the optimistic policy.
    double advantage = 0;          ///< As in Query.
    HumanProfile profile{};        ///< For a network that imitates people.
};

/// What a network says of a position, with no search. Values are the mover's.
struct Glance {
    Color to_move = Color::Black;
    double win = 0;
    double loss = 0;
    double no_result = 0;
    double lead = 0;             ///< The komi that would make the game even.
    double score = 0;            ///< The mean of its own games from here.
    double score_deviation = 0;  ///< About that mean.
    /// How wrong it expects to be shown within a few moves: in `win - loss`, and in points.
    /// Networks before version 9 do not say.
    std::optional<double> result_error{};
    std::optional<double> score_error{};
    Grid<std::optional<double>> policy{Size{}};  ///< Nothing where a stone would be illegal.
    double pass = 0;
    Grid<float> ownership{Size{}};
};

/// Throws std::invalid_argument for a network that is not KataGo's, or a query out of range.
[[nodiscard]] Glance glance(const playout::Network& network, const Game& game,
                            const GlanceQuery& query = {}, KernelName kernel = best_kernel());

/// Asks the settings' network, ours or KataGo's, about one position after another, on the caller's
/// thread. Ours gives a win, a loss, a lead, the policy and the ownership, which the seed decides.
class Glances {
public:
    explicit Glances(Settings settings = {});
    Glances(Glances&& other) noexcept;
    Glances& operator=(Glances&& other) noexcept;
    ~Glances();

    [[nodiscard]] Glance at(const Game& game);

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace hayago

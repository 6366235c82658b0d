#pragma once

#include <cstdint>
#include <memory>

#include <hayago/human.hpp>

#include "playout/katago/features.hpp"

namespace hayago::playout::katago {

/// One thread's way through a model, on one board size, a little at a time.
class Pass {
public:
    /// The model must outlive it.
    Pass(const Model& model, std::unique_ptr<tensor::Machine> machine, Size size)
        : model_{model}, machine_{std::move(machine)}, size_{size} {}

    /// Drops any position in hand. Symmetries are numbered as KataGo's are. The profile counts only
    /// for a model that imitates people.
    void start(const Features& features, int symmetry, const HumanProfile& profile = {});
    /// Works for about a millisecond. True once the outputs are there.
    bool advance();
    [[nodiscard]] const Outputs& outputs() const { return outputs_; }

    /// Where a point lies among the outputs.
    [[nodiscard]] int index_of(Point point) const {
        return (size_.height - 1 - point.row) * size_.width + point.col;
    }

private:
    /// Where the model sees the point with that index.
    [[nodiscard]] int turned(int index) const;
    void take_points();
    void take_value();

    const Model& model_;
    std::unique_ptr<tensor::Machine> machine_;
    Size size_;
    int symmetry_ = 0;
    bool may_have_no_result_ = false;
    std::uint64_t key_ = 0;
    std::size_t next_step_ = 0;
    Outputs outputs_;
};

}  // namespace hayago::playout::katago

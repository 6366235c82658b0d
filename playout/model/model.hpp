#pragma once

#include <cstdint>
#include <memory>

#include "playout/kernel/kernel.hpp"
#include "playout/model/weights.hpp"
#include "playout/policy/policy_table.hpp"
#include "playout/settings.hpp"

namespace hayago::playout {

/// The weights that some settings ask for, ready to play with.
class Model {
public:
    explicit Model(const Settings& settings);

    [[nodiscard]] const Settings& settings() const { return settings_; }
    [[nodiscard]] const PriorWeights& prior() const { return weights_->prior; }
    /// It must not outlive the model.
    [[nodiscard]] std::unique_ptr<Simulator> make_simulator(Size size, std::uint64_t seed) const;
    [[nodiscard]] std::unique_ptr<Surveyor> make_surveyor(Size size) const;
    [[nodiscard]] std::unique_ptr<TreePolicy> make_tree_policy(Size size) const;

private:
    Settings settings_;
    const Kernel* kernel_;
    std::shared_ptr<const Weights> weights_;
    std::shared_ptr<const PolicyTable> table_;  ///< Null for uniform playouts.
};

}  // namespace hayago::playout

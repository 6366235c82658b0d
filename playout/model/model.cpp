#include "playout/model/model.hpp"

#include <mutex>

#include "playout/model/weights_file.hpp"

namespace hayago::playout {
namespace {

/// Building a table takes milliseconds, and a program nearly always asks for the same one.
std::shared_ptr<const PolicyTable> table_for(const std::shared_ptr<const Weights>& weights,
                                             const Tuning& tuning) {
    static std::mutex mutex;
    static std::shared_ptr<const Weights> last_weights;
    static Tuning last_tuning;
    static std::shared_ptr<const PolicyTable> last_table;

    const std::scoped_lock lock{mutex};
    if (weights != last_weights || tuning != last_tuning) {
        last_table = std::make_shared<const PolicyTable>(weights->policy, tuning);
        last_weights = weights;
        last_tuning = tuning;
    }
    return last_table;
}

}  // namespace

Model::Model(const Settings& settings)
    : settings_{settings},
      kernel_{&kernel(settings.kernel)},
      weights_{settings.weights ? settings.weights : built_in_weights()},
      table_{settings.policy == Policy::Learned ? table_for(weights_, settings.tuning) : nullptr} {}

std::unique_ptr<Simulator> Model::make_simulator(Size size, std::uint64_t seed) const {
    return table_ ? kernel_->learned_simulator(size, seed, *table_)
                  : kernel_->uniform_simulator(size, seed);
}

std::unique_ptr<Surveyor> Model::make_surveyor(Size size) const { return kernel_->surveyor(size); }

std::unique_ptr<TreePolicy> Model::make_tree_policy(Size size) const {
    return kernel_->tree_policy(size, settings_.tuning);
}

}  // namespace hayago::playout

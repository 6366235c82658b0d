#include "playout/kernel/factory.hpp"

#include <algorithm>
#include <mutex>
#include <utility>

#include "playout/prior/weights.hpp"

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

Evaluation evaluation_for(const Settings& settings, Size size) {
    if (katago_model(settings) != nullptr) return Evaluation::KataGo;
    // Playouts read a tiny board to the end, and the network has seen no narrow ones.
    const bool has_room = std::min(size.width, size.height) >= 5 && size.area() > 25;
    return settings.use_network && has_room ? Evaluation::Network : Evaluation::Playouts;
}

Factory::Factory(const Settings& settings)
    : settings_{settings},
      tuning_{tuning_of(settings)},
      kernel_{&kernel(settings.kernel)},
      weights_{settings.weights ? settings.weights : built_in_weights()},
      table_{settings.policy == Policy::Learned ? table_for(weights_, tuning_) : nullptr} {}

std::unique_ptr<Simulator> Factory::make_simulator(Size size, std::uint64_t seed) const {
    return table_ ? kernel_->learned_simulator(size, seed, *table_)
                  : kernel_->uniform_simulator(size, seed);
}

std::unique_ptr<BoardReader> Factory::make_board_reader(Size size) const {
    return kernel_->board_reader(size);
}

std::unique_ptr<InputReader> Factory::make_input_reader(Size size, std::uint64_t seed) const {
    // It plays a game or two at a time, which would leave the vector lanes idle.
    auto simulator =
        table_ ? make_simulator(size, seed) : kernel_->incremental_simulator(size, seed);
    return std::make_unique<InputReader>(size, std::move(simulator), make_board_reader(size),
                                         prior());
}

std::unique_ptr<Inference> Factory::make_inference(Size size) const {
    // The settings keep theirs alive, and the built-in one lasts as long as the program.
    const OwnNetwork* const own =
        settings_.network ? std::get_if<OwnNetwork>(&settings_.network->weights) : nullptr;
    return network_kernel(settings_.kernel)
        .inference(size, own != nullptr ? *own : *built_in_network());
}

}  // namespace hayago::playout

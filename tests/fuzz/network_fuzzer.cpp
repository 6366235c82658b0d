// Any bytes must give either a refusal or a network whose answers are in range.

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <stdexcept>

#include <hayago/glance.hpp>

#include "tests/support/random_katago.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) try {
    using namespace hayago;
    const auto network = read_network(in_pieces({reinterpret_cast<const char*>(data), size}));
    if (!as_katago(*network)) return 0;
    const Glance found = glance(*network, Game{Size{3, 2}});
    const bool is_sound = std::abs(found.win + found.loss + found.no_result - 1) < 1e-3 &&
                          found.pass > 0 && found.pass <= 1 && std::isfinite(found.lead) &&
                          std::isfinite(found.score_deviation);
    if (!is_sound) std::abort();
    return 0;
} catch (const std::runtime_error&) {
    return 0;
}

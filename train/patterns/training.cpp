#include "train/patterns/training.hpp"

#include <algorithm>
#include <cmath>

namespace hayago::train {

void Accuracy::add(int moves_rated_as_high, double probability) {
    ++moves;
    top_1 += moves_rated_as_high <= 1 ? 1 : 0;
    top_10 += moves_rated_as_high <= 10 ? 1 : 0;
    log_likelihood += std::log(std::max(probability, 1e-6));
}

}  // namespace hayago::train

#pragma once

#include <optional>
#include <string>
#include <vector>

#include "train/patterns/training.hpp"

namespace hayago::train {

struct Flags {
    std::vector<std::string> games;
    std::vector<std::string> valid;
    std::string output;
    std::string weights;
    TrainingOptions training;

    // For the network.
    int positions = 0;
    Size size;
    std::string network;
    bool rows = false;
    std::optional<int> playouts;
};

/// Nothing if the help or the version was asked for and given. Throws std::logic_error.
[[nodiscard]] std::optional<Flags> parse_flags(int argc, char** argv);

}  // namespace hayago::train

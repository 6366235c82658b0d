// float_answers NETWORK WIDTH HEIGHT: reads one row, and prints what the plain float network says.

#include <bit>
#include <iostream>
#include <iterator>
#include <string>

#include <hayago/settings.hpp>

#include "bench/reference/network.hpp"
#include "playout/kernel/networks.hpp"

int main(int argc, char** argv) try {
    using namespace hayago::playout;
    const std::vector<std::string> arguments{argv + 1, argv + argc};
    const auto network = hayago::load_network(arguments.at(0));
    const hayago::Size size{std::stoi(arguments.at(1)), std::stoi(arguments.at(2))};

    const std::string bytes{std::istreambuf_iterator<char>{std::cin}, {}};
    std::string_view row = bytes;
    NetworkInputs inputs;
    inputs.points.resize(size.area());
    for (auto& [planes] : inputs.points) {
        for (std::uint8_t& plane : planes) plane = take<std::uint8_t>(row);
    }
    for (float& scalar : inputs.scalars) scalar = std::bit_cast<float>(take<std::uint32_t>(row));
    inputs.bonus = std::bit_cast<float>(take<std::uint32_t>(row));

    const NetworkOutputs outputs =
        hayago::ReferenceNetwork{size, std::get<OwnNetwork>(network->weights)}.run(inputs);
    for (const float logit : outputs.logits) std::cout << logit << ' ';
    std::cout << outputs.pass_logit << ' ' << outputs.win_rate << ' ' << outputs.lead;
    for (const float owner : outputs.ownership) std::cout << ' ' << owner;
    return 0;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}

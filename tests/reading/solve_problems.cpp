// solve_problems ladders|races COUNT SECONDS: shows the problems that the player gets wrong.

#include <array>
#include <iostream>
#include <string>

#include "bench/problems/problem.hpp"

int main(int argc, char** argv) try {
    using namespace hayago;
    const std::vector<std::string> words(argv, argv + argc);
    const auto make = words.at(1) == "ladders" ? bench::ladder_problem : bench::race_problem;
    const int count = std::stoi(words.at(2));
    const Query query{.limit = {.time = Seconds{std::stod(words.at(3))}}};

    constexpr std::array kSides{9, 13, 19, 11, 19};
    int solved = 0;
    for (int seed = 0; seed < count; ++seed) {
        const bench::Problem problem = make(Size{kSides.at(seed % kSides.size())}, seed);
        const Decision decision = Player{}.choose(problem.game, query);
        if (problem.is_solved_by(decision)) {
            ++solved;
            continue;
        }
        std::cout << problem.game.board().diagram() << "\nSeed " << seed << ", komi "
                  << problem.game.komi() << ": " << to_string(decision.move.value())
                  << ", win rate " << decision.snapshot.win_rate << ", lead "
                  << decision.snapshot.score_lead << ", " << decision.snapshot.visits << " visits. "
                  << std::array{"Avoid", "Find", "Despair"}.at(static_cast<int>(problem.task));
        for (const Point point : problem.moves) std::cout << ' ' << to_string(point);
        std::cout << "\n\n";
    }
    std::cout << "Solved " << solved << " of " << count << '\n';
} catch (const std::exception& error) {
    std::cerr << "solve_problems ladders|races COUNT SECONDS: " << error.what() << '\n';
    return 1;
}

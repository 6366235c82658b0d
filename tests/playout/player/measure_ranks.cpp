// measure_ranks GAMES RANK|people: the points lost a move on 9x9, by our own review. People's
// games, with their ranks in BR and WR, come one on each line of standard input.

#include <algorithm>
#include <cmath>
#include <iostream>
#include <map>
#include <string>

#include <hayago/review.hpp>

namespace hayago {
namespace {

struct Losses {
    int games = 0;
    double moves = 0;
    double sum = 0;
    double squares = 0;

    void add(const sgf::Record& record) {
        ++games;
        for (const ReviewedMove& move : review_game(record, {.limit = {.visits = 30}}).moves) {
            ++moves;
            sum += move.points_lost;
            squares += move.points_lost * move.points_lost;
        }
    }

    void print(const std::string& name) const {
        const double mean = sum / moves;
        std::cout << name << ": " << games << " games of " << moves / games << " moves, mean "
                  << mean << ", deviation " << std::sqrt(squares / moves - mean * mean) << '\n';
    }
};

/// 0 for 1 dan, and more for the weaker. The kyu in our data run backwards, as docs/ranks.md shows.
int kyu_of(const std::string& rank) {
    return rank.find('k') != std::string::npos ? 30 - std::stoi(rank) : 1 - std::stoi(rank);
}

void measure_people(int games) {
    std::map<int, Losses> bands;
    for (std::string line; std::getline(std::cin, line);) {
        const sgf::Tree tree = sgf::parse_collection(line).games.front();
        const double kyu = (kyu_of(tree.text(0, "BR")) + kyu_of(tree.text(0, "WR"))) / 2.0;
        const int band = kyu <= 0 ? -1 : static_cast<int>(kyu / 5);
        if (bands[band].games < games) bands[band].add(sgf::main_record(tree));
    }
    for (const auto& [band, losses] : bands) {
        losses.print(band < 0 ? "dan"
                              : std::to_string(std::max(5 * band, 1)) + "k to " +
                                    std::to_string(5 * band + 4) + 'k');
    }
}

void measure_rank(Rank rank, int games) {
    Losses losses;
    Player player{{.conduct = {.rank = rank}}};
    while (losses.games < games) {
        Game game{Size{9}, Rules::japanese()};
        player.start_game();
        while (game.phase() == Phase::Playing) {
            const std::optional<Move> move = player.choose(game).move;
            if (!move) break;
            game.play(*move);
        }
        losses.add(sgf::record_of(game));
    }
    losses.print(to_string(rank));
}

}  // namespace
}  // namespace hayago

int main(int argc, char** argv) try {
    const std::vector<std::string> words(argv, argv + argc);
    if (words.at(2) == "people") {
        hayago::measure_people(std::stoi(words.at(1)));
    } else {
        hayago::measure_rank(hayago::Rank::parse(words.at(2)).value(), std::stoi(words.at(1)));
    }
} catch (const std::exception& error) {
    std::cerr << "measure_ranks GAMES RANK|people: " << error.what() << '\n';
    return 1;
}

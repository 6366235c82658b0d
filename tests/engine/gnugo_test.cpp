#include <algorithm>
#include <iostream>
#include <iterator>
#include <set>

#include "tests/engine/helpers.hpp"

namespace hayago {
namespace {

/// Collects commands with the answers that our library gives, then puts them all to GNU Go.
class GnuGo : public ::testing::Test {
protected:
    void SetUp() override {
        if (std::string_view{HAYAGO_GNUGO}.empty()) {
            GTEST_SKIP() << "install gnugo to run this test";
        }
    }

    void ask(const std::string& command, const std::string& answer = "") {
        questions_.push_back({command, answer});
    }

    void ask(const std::string& command, const std::vector<Point>& points) {
        std::string answer;
        for (const Point point : points) answer += to_string(point) + ' ';
        ask(command, answer);
    }

    void play_random_game(Size size, Rules rules, int tries) {
        ask("boardsize " + std::to_string(size.width));
        ask("clear_board");
        Game game{size, rules};
        PlayResult result;
        for (int i = 0; i < tries; ++i) {
            const Move move = random_reply(game, result, random_);
            if (move.is_pass()) continue;
            result = game.play(move);
            ask("is_legal " + to_string(move), result ? "1" : "0");
            superkos_ += result.illegal == Illegal::Superko ? 1 : 0;
            if (!result) continue;
            ++moves_;
            ask("play " + to_string(move));
            for (const Color color : {Color::Black, Color::White}) {
                ask("list_stones " + to_string(color), game.board().stones(color));
                ask("captures " + to_string(color), std::to_string(game.prisoners(color)));
            }
        }
        ++games_;
    }

    void expect_agreement(const std::string& flags) {
        std::string script;
        for (const Question& question : questions_) script += question.command + '\n';
        const ScratchFolder folder;
        std::istringstream replies{output_of("'" HAYAGO_GNUGO "' --mode gtp " + flags + " < '" +
                                             folder.write("commands", script).string() + "'")};
        for (const auto& [command, answer] : questions_) {
            std::string reply;
            std::getline(replies >> std::ws, reply);
            ASSERT_EQ(words_in(reply), words_in("= " + answer)) << command;
        }
        if (games_ == 0) return;
        std::cout << games_ << " games, " << moves_ << " moves, " << superkos_ << " superkos\n";
    }

    [[nodiscard]] int superkos() const { return superkos_; }

private:
    struct Question {
        std::string command;
        std::string answer;
    };

    static std::set<std::string> words_in(const std::string& text) {
        std::istringstream words{text};
        return {std::istream_iterator<std::string>{words}, {}};
    }

    std::mt19937 random_{2};
    std::vector<Question> questions_;
    int games_ = 0;
    int moves_ = 0;
    int superkos_ = 0;
};

TEST_F(GnuGo, AgreesOnLegalityStonesAndPrisoners) {
    for (int side = 2; side <= 19; ++side) {
        play_random_game(Size{side}, Rules::japanese(), 5 * side * side);
    }
    expect_agreement("--simple-ko");
}

TEST_F(GnuGo, AgreesOnSuicide) {
    for (int side = 2; side <= 9; ++side) {
        play_random_game(Size{side}, {.ko = KoRule::Simple, .suicide = true}, 400);
    }
    expect_agreement("--simple-ko --allow-suicide");
}

TEST_F(GnuGo, AgreesOnPositionalSuperko) {
    for (int round = 0; round < 60; ++round) {
        play_random_game(Size{2 + round % 3}, Rules::chinese(), 150);
    }
    EXPECT_GT(superkos(), 0);
    expect_agreement("--positional-superko");
}

TEST_F(GnuGo, AgreesOnSituationalSuperko) {
    for (int round = 0; round < 60; ++round) {
        play_random_game(Size{2 + round % 3}, Rules::aga(), 150);
    }
    EXPECT_GT(superkos(), 0);
    expect_agreement("--situational-superko");
}

TEST_F(GnuGo, AgreesOnFixedHandicaps) {
    for (int side = 7; side <= 19; ++side) {
        if (side == 12) continue;  // GTP prescribes the third line here; GNU Go takes the fourth.
        for (int stones = 2; stones <= max_fixed_handicap(Size{side}); ++stones) {
            ask("boardsize " + std::to_string(side));
            ask("clear_board");
            ask("fixed_handicap " + std::to_string(stones), fixed_handicap(Size{side}, stones));
        }
    }
    expect_agreement("");
}

}  // namespace
}  // namespace hayago

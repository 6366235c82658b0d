#include "gtp/terminal/review.hpp"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "gtp/command_line.hpp"
#include "tests/gtp/client.hpp"

namespace hayago::gtp {
namespace {

using std::filesystem::exists;
using testing::HasSubstr;
using testing::Not;

/// White's second move is in the very corner.
constexpr std::string_view kReviewedGame = "(;SZ[9]KM[7];B[ee];W[ce];B[gd];W[ia];B[cf])";

class ReviewCommand : public testing::Test {
protected:
    bool run(std::vector<std::string> arguments) {
        arguments.insert(arguments.begin(),
                         {"review", "--threads", "1", "--seed", "1", "--visits", "20"});
        const Invocation invocation = parse_command_line(arguments);
        output_.clear();
        return review_files(
            invocation.review, invocation.options,
            {.output = [&](std::string_view text) { output_ += text; },
             .error = [&](std::string_view text) { errors_ += text; },
             .shows_progress = true,
             .was_interrupted = [&] { return errors_.find(interrupt_at_) != std::string::npos; }});
    }

    ScratchFolder folder_;
    std::string game_ = folder_.write("game.sgf", kReviewedGame);
    std::string output_;
    std::string errors_;
    std::string interrupt_at_ = "never";
};

TEST_F(ReviewCommand, NamesTheWorstMoveAndWritesARecordAndAChart) {
    EXPECT_TRUE(run({game_}));
    EXPECT_THAT(output_, testing::ContainsRegex("White\n[^\n]*\n +4  J9 "));
    EXPECT_THAT(read_file(folder_.path("game.review.sgf")), HasSubstr("J9 loses"));
    EXPECT_THAT(read_file(folder_.path("game.review.svg")), HasSubstr("Move 4: J9"));
    EXPECT_EQ(read_file(game_), kReviewedGame);
}

TEST_F(ReviewCommand, JsonIsOneObjectForEachGameAndNothingElse) {
    EXPECT_TRUE(run({folder_.write("two.sgf", std::string{kReviewedGame} + "(;SZ[5])"), "--json"}));
    const std::vector<std::string> lines = lines_of(output_);
    ASSERT_EQ(lines.size(), 2U);
    const nlohmann::json move = nlohmann::json::parse(lines[0])["moves"][3];
    EXPECT_EQ(move["number"], 4);
    EXPECT_EQ(move["color"], "W");
    EXPECT_EQ(move["move"], "J9");
    EXPECT_NE(move["best"], "J9");
    EXPECT_GT(move["points_lost"], 4);
    EXPECT_GT(move["winrate"], 0.8);
    EXPECT_GT(move["score_lead"], 4);
    EXPECT_TRUE(exists(folder_.path("two.review.2.svg")));
}

TEST_F(ReviewCommand, NoFileIsReplacedWithoutForce) {
    EXPECT_FALSE(run({game_, "--output", game_}));
    const std::string chart = folder_.write("game.review.svg", "mine");
    EXPECT_FALSE(run({game_}));
    EXPECT_THAT(errors_, HasSubstr("game.review.svg: it exists already"));
    EXPECT_EQ(read_file(chart), "mine");
    EXPECT_EQ(read_file(game_), kReviewedGame);
    EXPECT_FALSE(exists(folder_.path("game.review.sgf")));
    EXPECT_TRUE(run({game_, "--output", game_, "--force"}));
    EXPECT_THAT(read_file(game_), HasSubstr("J9 loses"));
}

TEST_F(ReviewCommand, ABadFileOrGameIsNamedAndTheRestGoOn) {
    const std::string mixed = "(;GM[3])(;SZ[5];B[cc])(;C[cut";
    EXPECT_FALSE(run({folder_.path("gone.sgf"), folder_.write("mixed.sgf", mixed), game_}));
    for (const char* name : {"gone.sgf", "mixed.sgf, game 1", "mixed.sgf, game 3"}) {
        EXPECT_THAT(errors_, HasSubstr(name));
    }
    EXPECT_THAT(read_file(folder_.path("mixed.review.sgf")),
                testing::AllOf(testing::StartsWith("(;GM[3])"), HasSubstr("SBKV"),
                               testing::EndsWith("(;C[cut")));
    EXPECT_TRUE(exists(folder_.path("game.review.sgf")));
}

TEST_F(ReviewCommand, AnInterruptKeepsWhatIsDone) {
    interrupt_at_ = " 15%";
    run({game_, folder_.write("next.sgf", kReviewedGame)});
    EXPECT_THAT(output_, HasSubstr("2 of 5 moves"));
    EXPECT_THAT(read_file(folder_.path("game.review.sgf")), HasSubstr(";W[ce]SBKV"));
    EXPECT_EQ(sgf::load(folder_.path("game.review.sgf")).moves.size(), 5U);
    EXPECT_FALSE(exists(folder_.path("next.review.sgf")));
}

TEST_F(ReviewCommand, NamesStayText) {
    run({folder_.write("names.sgf", "(;SZ[5]PB[<script>&\x1B[2J\xC2\x9B\\]]PW[本因坊];B[cc])")});
    const std::string chart = read_file(folder_.path("names.review.svg"));
    EXPECT_THAT(chart, Not(HasSubstr("<script")));
    for (const std::string& text : {chart, output_}) {
        EXPECT_THAT(text, HasSubstr("本因坊"));
        EXPECT_THAT(text, Not(testing::AnyOf(HasSubstr("\x1B"), HasSubstr("\xC2\x9B"))));
    }
}

TEST_F(ReviewCommand, ItsFlagsBelongToItAlone) {
    EXPECT_THROW(run({}), Failure);
    EXPECT_THROW(run({game_, game_, "--output", folder_.path("x.sgf")}), Failure);
    EXPECT_THROW(static_cast<void>(parse_command_line({"--json"})), Failure);
}

}  // namespace
}  // namespace hayago::gtp

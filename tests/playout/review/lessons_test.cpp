#include <gmock/gmock.h>

#include <hayago/habits.hpp>

#include "playout/review/causes.hpp"
#include "playout/review/findings.hpp"
#include "tests/support/diagram.hpp"

namespace hayago {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

struct Flaw {
    std::size_t number;
    Point best;
    double points;
};

/// Black starts that far ahead, and each flaw changes the lead for good.
Review game_with(const std::vector<Flaw>& flaws, double lead = 0) {
    Review review{.start = {.score_lead = lead}, .is_complete = true};
    for (std::size_t number = 1; number <= 200; ++number) {
        const Move move{number % 2 == 1 ? Color::Black : Color::White, "A1"_pt};
        ReviewedMove& each = review.moves.emplace_back(ReviewedMove{number, move, {move}});
        if (const auto flaw = std::ranges::find(flaws, number, &Flaw::number);
            flaw != flaws.end()) {
            each.best_line = {{move.color, flaw->best}};
            each.points_lost = flaw->points;
        }
        lead += move.color == Color::Black ? -each.points_lost : each.points_lost;
        each.after.score_lead = lead;
    }
    return review;
}

std::vector<std::size_t> numbers_of(const std::vector<Lesson>& lessons) {
    std::vector<std::size_t> numbers(lessons.size());
    std::ranges::transform(lessons, numbers.begin(),
                           [](const Lesson& each) { return each.move.number; });
    return numbers;
}

TEST(Lessons, MovesThatMissOnePointAreOneLessonOfWhoeverPaysForIt) {
    const Review review = game_with({{11, "Q17"_pt, 9},
                                     {12, "Q17"_pt, 9},
                                     {13, "Q16"_pt, 9},
                                     {14, "Q17"_pt, 9},
                                     {15, "Q17"_pt, 9}},
                                    3);
    const std::vector<Lesson> lessons = review.lessons();
    ASSERT_THAT(numbers_of(lessons), ElementsAre(11));
    EXPECT_TRUE(lessons[0].is_turning_point);
    EXPECT_THAT(lessons[0].why(review.size),
                HasSubstr("From move 11 to 15, Black missed this spot 3 times and White twice."));
}

TEST(Lessons, APointThatIsMissedAgainAndAgainOutweighsOneLargerSlip) {
    std::vector<Flaw> flaws{{101, "C3"_pt, 12}, {102, "R3"_pt, 11}};
    for (std::size_t number = 11; number <= 18; ++number) flaws.push_back({number, "Q17"_pt, 8});
    EXPECT_EQ(game_with(flaws).lessons().at(0).move.best().point, "Q17"_pt);
}

TEST(Lessons, AFightThatWandersIsNotOnePoint) {
    const Review review =
        game_with({{11, "C3"_pt, 9}, {12, "E3"_pt, 8}, {13, "G3"_pt, 7}, {14, "J3"_pt, 6}});
    for (const Lesson& lesson : review.lessons()) EXPECT_LE(lesson.last - lesson.first, 2U);
}

TEST(Lessons, TheTurningPointComesFirstAndALossInAGameLongWonComesLast) {
    const std::vector<Lesson> lessons =
        game_with({{20, "C3"_pt, 6}, {60, "K10"_pt, 60}, {151, "R3"_pt, 15}}, 1).lessons();
    EXPECT_THAT(numbers_of(lessons), ElementsAre(60, 20, 151));
    EXPECT_EQ(std::ranges::count(lessons, true, &Lesson::is_turning_point), 1);
    EXPECT_THAT(numbers_of(game_with({{21, "C3"_pt, 30}, {60, "K10"_pt, 12}}, 25).lessons()),
                ElementsAre(60, 21));
}

TEST(Lessons, AGameHasAtMostTwelveAndAFlawlessOneHasNone) {
    std::vector<Flaw> flaws;
    flaws.reserve(36);
    for (int i = 0; i < 36; ++i) {
        flaws.push_back({std::size_t{5} * (i + 1), {i % 6 * 3, i / 6 * 3}, 5});
    }
    EXPECT_EQ(game_with(flaws).lessons().size(), 12U);
    EXPECT_THAT(game_with({}).lessons(), testing::IsEmpty());
}

TEST(Habits, SumUpOnePlayersGamesInTheOrderOfTheirDates) {
    Habits habits;
    for (const int month : {4, 1, 3, 2}) {
        Review review = game_with({{11, "C3"_pt, 10.0 * month}, {12, "R17"_pt, 7}});
        review.moves[10].explanation = {.cause = Cause::Death, .marked = {"C4"_pt}};
        habits.add(review, Color::Black, std::to_string(month), "2026-0" + std::to_string(month));
    }
    EXPECT_EQ(habits.games().front().name, "1");
    EXPECT_DOUBLE_EQ(habits.trend().value().earlier, 30.0 / 200);
    EXPECT_DOUBLE_EQ(habits.trend().value().later, 70.0 / 200);
    ASSERT_EQ(habits.habits().size(), 1U);
    const Habit& habit = habits.habits().front();
    EXPECT_EQ(habit.cause, Cause::Death);
    EXPECT_EQ(habit.points, 100);
    EXPECT_THAT(habit.examples, ElementsAre(testing::Field(&Habit::Example::game, "4"),
                                            testing::Field(&Habit::Example::game, "3")));
}

/// From a diagram of who comes to own each point. It may have points with no liberty.
Grid<float> owners(std::string_view rows, Size size) {
    Grid<float> owned{size};
    const std::vector<Point> points = size.points();
    auto point = points.begin();
    for (const char c : rows) {
        if (c == 'X' || c == 'O') owned[*point] = c == 'X' ? 1 : -1;
        if (c == 'X' || c == 'O' || c == '.') ++point;
    }
    return owned;
}

/// Of Black's move, on that board.
Lesson lesson_of(std::string_view stones, Point played, Point best, double points,
                 std::string_view after_best, std::string_view after_played) {
    const Board board = diagram(stones);
    ReviewedMove move{
        .move = {Color::Black, played}, .best_line = {{Color::Black, best}}, .points_lost = points};
    move.explanation =
        explain(board, move, {owners(after_best, board.size()), owners(after_played, board.size())},
                {{Color::White, best}});
    return {.move = move};
}

TEST(Causes, StonesThatChangeHandsAreNamed) {
    const Lesson death = lesson_of(R"(
        O O O O O . .
        X X X X O . .
        . . . X O . . )",
                                   "G1"_pt, "B1"_pt, 15, R"(
        O O O O O . .
        X X X X O . .
        X X X X O . . )",
                                   R"(
        O O O O O . .
        O O O O O . .
        O O O O O . . )");
    EXPECT_EQ(death.why(Size{7, 3}),
              "After G1 and White's B1, Black's 5 stones at A2 die; B1 would have saved them.");

    const Lesson escape = lesson_of(R"(
        X X X X X . .
        O O O O X . .
        . . . O X . . )",
                                    "G1"_pt, "B1"_pt, 15, R"(
        X X X X X . .
        X X X X X . .
        X X X X X . . )",
                                    R"(
        X X X X X . .
        O O O O X . .
        O O O O X . . )");
    EXPECT_EQ(escape.cause(), Cause::Escape);
    EXPECT_EQ(escape.move.explanation->marked, "A2 B2 C2 D2 D1"_pts);
}

TEST(Causes, ACutIsNamedOnlyWhereNoOtherPointConnects) {
    constexpr std::string_view kJoined = "..... .XXX. .....";
    constexpr std::string_view kParted = "..... .XOX. .....";
    EXPECT_EQ(lesson_of("..O.. \n .X.X. \n ..O..", "A1"_pt, "C2"_pt, 3, kJoined, kParted).cause(),
              Cause::Cut);
    EXPECT_EQ(lesson_of(".X.X. \n .X.X. \n ..O..", "A1"_pt, "C2"_pt, 3, kJoined, kParted).cause(),
              Cause::Area);
}

TEST(Causes, AMoveIsSmallIfItGainsLittleFarFromWhatIsAtStake) {
    constexpr std::string_view kEmpty = "......... \n .........";
    constexpr std::string_view kTaken = "XXX...... XXX......";
    const Lesson small = lesson_of(kEmpty, "J1"_pt, "B1"_pt, 11, kTaken, "OOO...... OOO.....X");
    EXPECT_EQ(small.why(Size{9, 2}),
              "J1 is small, while about 12 points on the left are at stake; B1 was the big move.");
    EXPECT_EQ(lesson_of(kEmpty, "J1"_pt, "B1"_pt, 4, kTaken, "OOO..XXXX OOO..XXXX").cause(),
              Cause::Area);
}

TEST(Causes, ABetterMoveFarAwayIsNotSaidToKeepAnArea) {
    const Lesson lesson = lesson_of("......... \n .........", "C2"_pt, "J1"_pt, 4,
                                    "XX....... XX.......", "OO....... OO.......");
    EXPECT_THAT(lesson.why(Size{9, 2}), testing::EndsWith("swing to White; J1 was better."));
}

TEST(Causes, APassIsNotSaidToSaveStones) {
    const Lesson lesson{.move = {.move = {Color::Black, "A1"_pt},
                                 .best_line = {Move::pass(Color::Black)},
                                 .explanation = Explanation{Cause::Death, {"B2"_pt}}}};
    EXPECT_EQ(lesson.why(Size{9}), "After A1, Black's stone at B2 dies; a pass was better.");
}

TEST(Causes, NoneIsMadeUpForALossThatTheBoardDoesNotShow) {
    const Lesson lesson =
        lesson_of("..... \n .....", "E1"_pt, "B1"_pt, 9, "X.... .....", "O.... .....");
    EXPECT_THAT(lesson.why(Size{5, 2}), HasSubstr("the cause is unclear"));
}

/// A search that would play `best`, and puts Black that far ahead.
ReviewNote search_for(Color mover, Point best, double black_lead) {
    const Move move{mover, best};
    const double lead = mover == Color::Black ? black_lead : -black_lead;
    return Findings::note_of(
        0, {.to_move = mover,
            .candidates = {{.move = move, .line = {move}, .steps = {{1, 0.5, lead}}}},
            .ownership = Grid<float>{Size{9}}});
}

Findings after_two_moves(Point choice_of_white, double last_lead) {
    Findings findings{sgf::parse("(;SZ[9];B[ee];W[cc])"), {}, 0};
    findings.take_in({0, Look::At::Before}, search_for(Color::Black, "D4"_pt, 0), 1);
    findings.take_in({0, Look::At::After}, search_for(Color::White, choice_of_white, 0), 1);
    findings.take_in({1, Look::At::After}, search_for(Color::Black, "G3"_pt, last_lead), 1);
    return findings;
}

TEST(Hindsight, AMoveThatTheEngineMissedIsChargedToTheOneThatAllowedIt) {
    const Review review = after_two_moves("G7"_pt, -10).review();
    EXPECT_EQ(review.moves[0].points_lost, 10);
    EXPECT_EQ(review.moves[0].after.score_lead, -10);
    EXPECT_EQ(review.moves[1].best(), review.moves[1].move);
}

TEST(Hindsight, TheEnginesOwnChoiceIsAMistakeOnceAnotherMoveIsShownToBeBetter) {
    Findings findings = after_two_moves("C7"_pt, 10);
    ASSERT_EQ(findings.last_surprise(), 1U);
    findings.take_in({1, Look::At::OtherMoves}, search_for(Color::White, "G7"_pt, 2), 1);
    EXPECT_FALSE(findings.last_surprise());
    const ReviewedMove move = findings.review().moves[1];
    EXPECT_EQ(move.points_lost, 8);
    EXPECT_EQ(move.best().point, "G7"_pt);
}

}  // namespace
}  // namespace hayago

#include <gmock/gmock.h>

#include "gtp/format/analysis.hpp"
#include "gtp/format/gogui.hpp"
#include "gtp/format/vertices.hpp"
#include "tests/support/diagram.hpp"

namespace hayago::gtp {
namespace {

using namespace std::chrono_literals;
using testing::EndsWith;
using testing::SizeIs;

/// White to move on a board 3 wide and 2 high, and sure of the top left point alone.
Snapshot sample_snapshot() {
    const Move best{Color::White, "B2"_pt};
    const Move second{Color::White, "A1"_pt};
    const Move glanced_at{Color::White, "C1"_pt};
    const std::vector<Move> line{best, {Color::Black, "B1"_pt}, Move::pass(Color::White)};
    Snapshot snapshot{.to_move = Color::White,
                      .candidates = {{best, 1900, 0.551, 0.52, 0.1, 2.5, 0, line},
                                     {second, 97, 0.4, -0.01, 0.05, -1, 0, {second}},
                                     {glanced_at, 3, 1.0, 0, 0.01, 6, 0, {glanced_at}}},
                      .visits = 2000,
                      .playouts = 1500,
                      .nodes = 500,
                      .win_rate = 0.54,
                      .score_lead = 2.25,
                      .ownership = Grid<float>{Size{3, 2}, -0.5F}};
    snapshot.ownership["A2"_pt] = 1;
    return snapshot;
}

TEST(InfoLine, LeelaZeroGetsIntegersAndNothingAfterTheLastVariation) {
    EXPECT_EQ(info_line(sample_snapshot(), {}),
              "info move B2 visits 1900 winrate 5510 prior 1000 lcb 5200 order 0 pv B2 B1 pass "
              "info move A1 visits 97 winrate 4000 prior 500 lcb 0 order 1 pv A1 "
              "info move C1 visits 3 winrate 10000 prior 100 lcb 0 order 2 pv C1");
}

TEST(InfoLine, KataGoGetsFractionsScoresAndOwnershipFromTheTopLeft) {
    const InfoFormat format{
        .dialect = Dialect::KataGo, .max_moves = 1, .root_info = true, .ownership = true};
    EXPECT_EQ(info_line(sample_snapshot(), format),
              "info move B2 visits 1900 winrate 0.5510 scoreMean 2.50 scoreLead 2.50 scoreStdev "
              "0.00 prior 0.1000 "
              "lcb 0.5200 order 0 pv B2 B1 pass "
              "rootInfo visits 2000 winrate 0.5400 scoreMean 2.25 scoreLead 2.25 "
              "ownership 1.000 -0.500 -0.500 -0.500 -0.500 -0.500");
}

TEST(InfoLine, ListsEveryVisitedMoveAndOthersOnRequest) {
    Snapshot snapshot = sample_snapshot();
    snapshot.candidates.back().visits = 1;
    EXPECT_THAT(listed_moves(snapshot, {}), SizeIs(3));
    snapshot.candidates.back().visits = 0;
    EXPECT_THAT(listed_moves(snapshot, {}), SizeIs(2));
    EXPECT_THAT(listed_moves(snapshot, {.min_moves = 10}), SizeIs(3));
}

TEST(InfoLine, NoMovesGiveNoLine) { EXPECT_EQ(info_line({}, {.ownership = true}), ""); }

TEST(MoveSummary, HasTheFormThatGtp2ogsPosts) {
    EXPECT_EQ(move_summary(sample_snapshot(), {Color::White, "B2"_pt}, 0.5s),
              "  B2 ->    1900 (V: 55.10%) (LCB: 52.00%) (N: 10.00%) PV: B2 B1 pass\n"
              "2000 visits, 500 nodes, 1500 playouts, 3000 n/s, lead W+2.5\n");
}

TEST(MoveSummary, APassThatWasNeverSearchedHasTheWinRateOfThePosition) {
    EXPECT_THAT(move_summary(sample_snapshot(), Move::pass(Color::White), 0s),
                testing::StartsWith("  pass:       0 (V: 54.00%)"));
}

TEST(MoveSummary, APassHasNoArrowForLizzieToTripOn) {
    EXPECT_THAT(move_summary(sample_snapshot(), Move::pass(Color::White), 1s),
                testing::Not(testing::HasSubstr("->")));
}

TEST(GoguiGraphics, InfluenceAndScoreAreFromBlacksSide) {
    EXPECT_EQ(gogui::overview(sample_snapshot()),
              "INFLUENCE A2 -1.00 C2 0.50 B1 0.50 C1 0.50\n"
              "COLOR #5fd35f B2\nCOLOR #b8dcf0 A1\nLABEL B2 55 A1 40\n"
              "TEXT White wins 54.0%, W+2.2, 2000 visits\n");
}

TEST(GoguiGraphics, VisitsAreShortenedToFitOnAPoint) {
    EXPECT_THAT(gogui::visits(sample_snapshot()), testing::HasSubstr("LABEL B2 1k A1 97\n"));
}

TEST(GoguiGraphics, TheBestLineNamesItsColors) {
    EXPECT_THAT(gogui::best_line(sample_snapshot()), testing::StartsWith("VAR w B2 b B1 w pass\n"));
}

TEST(GoguiGraphics, ANumberBoardHasALineForEachRow) {
    EXPECT_EQ(gogui::number_board(sample_snapshot().ownership),
              "1.00 -0.50 -0.50\n-0.50 -0.50 -0.50\n");
}

TEST(GoguiGraphics, LiveGraphicsEndWithAnEmptyLine) {
    EXPECT_THAT(gogui::live(gogui::visits(sample_snapshot())), EndsWith("visits\n\n"));
}

TEST(EstimateText, NamesTheLeader) {
    EXPECT_EQ(estimate_text(2.54), "B+2.5");
    EXPECT_EQ(estimate_text(-31), "W+31.0");
    EXPECT_EQ(estimate_text(-0.01), "0");
}

}  // namespace
}  // namespace hayago::gtp

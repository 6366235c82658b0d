#include "train/rows/rows.hpp"

#include <gmock/gmock.h>

#include <set>
#include <sstream>

#include "train/rows/eye_space.hpp"
#include "train/rows/positions.hpp"
#include "train/rows/query.hpp"

namespace hayago::train {
namespace {

TEST(Positions, AreVariedAndUnfinishedAndReadBackAsTheyWereWritten) {
    const Factory factory{{.use_network = false}};
    PositionSource source{factory, Size{7, 6}, {}, 1};
    std::set<std::string> queries;
    std::set<Scoring> scorings;
    std::set<bool> handicaps;
    for (int i = 0; i < 150; ++i) {
        const Game game = source.next();
        const Game read = parse_query(*queries.insert(to_query(game)).first);
        EXPECT_EQ(game.phase(), Phase::Playing);
        EXPECT_EQ(read.board(), game.board());
        EXPECT_EQ(read.to_move(), game.to_move());
        EXPECT_EQ(read.komi(), game.komi());
        scorings.insert(read.rules().scoring);
        handicaps.insert(read.start().stones(Color::Black).empty());
    }
    EXPECT_GT(queries.size(), 140U);
    EXPECT_EQ(scorings.size(), 2U);
    EXPECT_EQ(handicaps.size(), 2U);
}

TEST(Positions, ABigEyeMostlyHasAChainAroundItThatIsShortOfLiberties) {
    playout::Random random{1};
    int shut_in = 0;
    for (int i = 0; i < 100; ++i) {
        const Game game = with_big_eye(Board{Size{13}}, random);
        EXPECT_EQ(parse_query(to_query(game)).board(), game.board());
        shut_in += int{std::ranges::any_of(game.board().chains(), [](const Chain& chain) {
            return chain.stones.size() >= 6 && chain.liberties.size() < chain.stones.size();
        })};
    }
    EXPECT_GT(shut_in, 50);
}

std::string rows_for(const std::string& lines) {
    std::istringstream positions{lines};
    std::ostringstream rows;
    write_rows(Factory{{}}, 1, positions, rows);
    return rows.str();
}

constexpr std::string_view kQueryUpToItsMoves =
    R"({"boardXSize": 3, "boardYSize": 2, "rules": "japanese", "komi": 6.5, "moves": )";

TEST(Rows, EndWithTheMoversBonusWhichUnderTerritoryScoringCountsStones) {
    const std::string row = rows_for(std::string{kQueryUpToItsMoves} + R"([["B", "A1"]]})");
    ASSERT_EQ(row.size(), 6 * NetworkInputs::kPlanes + 4 * (NetworkInputs::kScalars + 1));
    std::string_view last = std::string_view{row}.substr(row.size() - 4);
    EXPECT_EQ(std::bit_cast<float>(take<std::uint32_t>(last)), 7.5);
}

TEST(Rows, AnErrorNamesTheLine) {
    const std::string start{kQueryUpToItsMoves};
    const std::string good_line_and_start = start + "[]}\n" + start;
    for (const char* moves : {R"([["B", "D1"]]})", R"([["B", "?"]]})", "[["}) {
        EXPECT_THAT([&] { rows_for(good_line_and_start + moves); },
                    testing::ThrowsMessage<std::runtime_error>(testing::StartsWith("line 2: ")));
    }
}

}  // namespace
}  // namespace hayago::train

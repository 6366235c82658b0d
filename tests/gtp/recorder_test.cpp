#include <algorithm>

#include <gmock/gmock.h>

#include "tests/gtp/client.hpp"

namespace hayago::gtp {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;
using testing::SizeIs;

class Recording : public testing::Test {
protected:
    /// As the program does after each reply.
    std::string run(std::string_view commands) {
        std::string reply = client_.run(commands);
        client_.session.save_record();
        return reply;
    }

    [[nodiscard]] std::vector<sgf::Tree> trees() const {
        std::vector<sgf::Tree> found;
        for (const auto& file : std::filesystem::directory_iterator{folder_.path("games")}) {
            found.push_back(sgf::load_collection(file.path()).games.at(0));
        }
        return found;
    }

    [[nodiscard]] sgf::Record only_record() const {
        EXPECT_THAT(trees(), SizeIs(1));
        return sgf::main_record(trees().at(0));
    }

    ScratchFolder folder_;
    Client client_{"--records " + folder_.path("games")};
};

TEST_F(Recording, TheFileIsWholeAfterEachOwnMove) {
    run("boardsize 9; komi 0.5; kgs-rules japanese; fixed_handicap 2; genmove w");
    const sgf::Record record = only_record();
    EXPECT_EQ(sgf::replay(record).board(), client_.game().board());
    EXPECT_EQ(record.handicap, 2);
    EXPECT_EQ(record.komi, 0.5);
    EXPECT_EQ(record.rules, Rules::japanese());
    EXPECT_EQ(record.white_player, "hayago");
    const sgf::Tree tree = trees().at(0);
    EXPECT_THAT(tree.text(tree.main_line().back(), "C"), HasSubstr("Lead B+"));
}

TEST_F(Recording, AGameThatIsOnlyLookedAtLeavesNone) {
    run("boardsize 9; play b e5; reg_genmove w; clear_board");
    EXPECT_THAT(trees(), IsEmpty());
}

TEST_F(Recording, EachGameHasItsOwnFileThoughTheyOpenAlike) {
    run("boardsize 9; play b e5; genmove w; clear_board; play b e5; genmove w");
    EXPECT_THAT(trees(), SizeIs(2));
}

TEST_F(Recording, TheOpponentsLastMoveIsKept) {
    run("boardsize 9; genmove b; play w a1; clear_board");
    EXPECT_THAT(only_record().moves, SizeIs(2));
}

TEST_F(Recording, CgosNamesTheOpponentBeforeTheGameAndTheResultAfter) {
    run("boardsize 9; cgos-opponent_name a]b; clear_board; genmove b; cgos-gameover B+Time");
    EXPECT_EQ(only_record().white_player, "a]b");
    EXPECT_EQ(only_record().result, "B+Time");
}

TEST_F(Recording, AGameThatIsSentAgainGoesOnInItsFile) {
    const std::string first = run("boardsize 9; play b e5; genmove w");
    run("clear_board; play b c3; genmove w");
    run("clear_board; play b e5; play w " + first + "; play b a1; genmove w");
    std::vector<std::size_t> lengths;
    for (const sgf::Tree& tree : trees()) lengths.push_back(sgf::main_record(tree).moves.size());
    EXPECT_THAT(lengths, testing::UnorderedElementsAre(2, 4));
}

TEST_F(Recording, MovesThatAreTakenBackStayAsAVariation) {
    run("boardsize 9; play b e5; genmove w; gg-undo 2; play b c3; genmove w");
    EXPECT_EQ(only_record().moves.at(0).point, parse_point("C3"));
    EXPECT_THAT(trees().at(0).nodes(), SizeIs(5));
}

TEST_F(Recording, AFolderThatHasGoneIsWarnedOfOnceAndTheGameGoesOn) {
    std::filesystem::remove(folder_.path("games"));
    run("boardsize 9; genmove b");
    EXPECT_THAT(std::exchange(client_.notes, {}), HasSubstr("games"));
    run("genmove w");
    EXPECT_THAT(client_.notes, Not(HasSubstr("games")));
    std::filesystem::create_directory(folder_.path("games"));
    run("genmove b");
    EXPECT_THAT(only_record().moves, SizeIs(3));
}

TEST_F(Recording, AFolderThatCannotBeMadeIsRefusedAtTheStart) {
    EXPECT_THROW(Client{"--records " + folder_.write("file", "") + "/games"}, Failure);
}

}  // namespace
}  // namespace hayago::gtp

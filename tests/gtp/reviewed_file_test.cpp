// A review only ever adds.

#include <unistd.h>

#include <random>

#include <fmt/core.h>

#include "tests/gtp/review_fixture.hpp"

namespace hayago::gtp {
namespace {

namespace fs = std::filesystem;
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

constexpr std::string_view kThreeGames =
    "(;SZ[5];B[aa];W[cc])\n(;SZ[5];B[cc];W[aa])\n(;SZ[5];B[bb];W[ee];B[cc])\n";

void edit_file(const std::string& path, const std::function<void(sgf::Collection&)>& edit) {
    sgf::Collection file = sgf::load_collection(path);
    edit(file);
    sgf::save_collection(path, file);
}

void add_note(const std::string& path, const std::string& note) {
    edit_file(path, [&](sgf::Collection& file) {
        sgf::Tree& tree = file.games.front();
        const sgf::Tree::Id last = tree.main_line().back();
        tree.set_text(last, "C", tree.text(last, "C") + note);
    });
}

std::vector<bool> complete_reviews_in(const std::string& path) {
    std::vector<bool> complete;
    for (const sgf::Tree& tree : sgf::load_collection(path).games) {
        complete.push_back(stored_review(tree).value_or(Review{}).is_complete);
    }
    return complete;
}

TEST_F(ReviewCommand, ForcingKeepsWhatWasAddedToEitherFile) {
    const std::string review = folder_.path("game.review.sgf");
    run({game_});
    add_note(review, "In the review");
    edit_file(review, [](sgf::Collection& file) { file.games.front().set_text(0, "KM", "6"); });
    static_cast<void>(folder_.write(
        "game.sgf", "(;SZ[9]KM[5];B[ee]C[In the game];W[ce];B[gd];W[ia];B[cf];W[be])"));
    EXPECT_TRUE(run({game_, "--force"}));
    EXPECT_THAT(read_file(review), AllOf(HasSubstr("In the review"), HasSubstr("In the game"),
                                         HasSubstr("KM was: 6")));
    EXPECT_THAT(output_, HasSubstr("6 moves, Chinese rules, komi 5"));
    EXPECT_THAT(complete_reviews_in(review), testing::ElementsAre(true));
}

TEST_F(ReviewCommand, NotesOutlastAnEditorThatChangesTheEncoding) {
    const std::string game = folder_.write("a.sgf", "(;SZ[5]CA[GBK]C[\xBA\xDA];B[cc])");
    run({game});
    static_cast<void>(folder_.write("a.review.sgf", "(;SZ[5]CA[UTF-8]C[黑 흑];B[cc])"));
    static_cast<void>(folder_.write("a.sgf", "(;SZ[5]CA[GBK]C[\xBA\xDA];B[cc]C[\xC6\xE5])"));
    EXPECT_TRUE(run({game, "--force"}));
    EXPECT_THAT(read_file(folder_.path("a.review.sgf")),
                AllOf(HasSubstr("C[黑 흑\n\nhayago"), HasSubstr("C[棋")));
}

TEST_F(ReviewCommand, TheReviewOfAnotherGameByTheSameNameIsKept) {
    const std::string review = folder_.path("game.review.sgf");
    run({game_});
    add_note(review, "On the first");
    static_cast<void>(folder_.write("game.sgf", "(;SZ[5];B[cc])"));
    EXPECT_FALSE(run({game_}));
    EXPECT_TRUE(run({game_, "--force"}));
    EXPECT_THAT(complete_reviews_in(review), testing::ElementsAre(true, true));
    EXPECT_THAT(read_file(review), HasSubstr("On the first"));
}

TEST_F(ReviewCommand, AnOutputThatHasBeenBrokenIsNotReplaced) {
    const std::string review = folder_.write("game.review.sgf", "(;SZ[9]C[My notes");
    EXPECT_FALSE(run({game_, "--force"}));
    EXPECT_THAT(errors_, HasSubstr("cut off"));
    EXPECT_EQ(read_file(review), "(;SZ[9]C[My notes");
}

TEST_F(ReviewCommand, AnInterruptLeavesAWholeReview) {
    run({game_});
    const std::string record = read_file(folder_.path("game.review.sgf"));
    const std::string chart = read_file(folder_.path("game.review.svg"));
    for (const char* moment : {" 0%", " 15%", " 60%"}) {
        interrupt_at(moment);
        run({game_, "--force"});
        EXPECT_EQ(read_file(folder_.path("game.review.sgf")), record);
        EXPECT_EQ(read_file(folder_.path("game.review.svg")), chart);
    }
}

TEST_F(ReviewCommand, EachGameIsOnDiskAsItEndsAndTheSameCommandGoesOnFromThere) {
    const std::string games = folder_.write("three.sgf", kThreeGames);
    for (const std::vector<std::string>& command :
         {std::vector{games}, std::vector<std::string>{games, "--force"}}) {
        is_interrupted_ = [&] {
            if (output_.find("game 1:") == std::string::npos) return false;
            EXPECT_TRUE(complete_reviews_in(folder_.path("three.review.sgf")).at(0));
            return true;
        };
        run(command);
        interrupt_at("never");
        EXPECT_TRUE(run(command));
        EXPECT_THAT(output_,
                    AllOf(Not(HasSubstr("game 1:")), HasSubstr("game 2:"), HasSubstr("game 3:")));
        EXPECT_THAT(complete_reviews_in(folder_.path("three.review.sgf")), testing::Each(true));
    }
    run({games, "--force"});
    EXPECT_THAT(output_, HasSubstr("game 1:"));
}

TEST_F(ReviewCommand, GamesThatAreDoneAreStillInItsJson) {
    const std::string games = folder_.write("three.sgf", kThreeGames);
    run({games, "--json"});
    const std::string first = output_;
    EXPECT_TRUE(run({games, "--json", "--seed", "2"}));
    EXPECT_EQ(output_, first);
}

TEST_F(ReviewCommand, ANoteAddedWhileItRunsStays) {
    const std::string review = folder_.path("three.review.sgf");
    bool has_noted = false;
    is_interrupted_ = [&] {
        if (fs::exists(review) && !std::exchange(has_noted, true)) add_note(review, "Meanwhile");
        return false;
    };
    run({folder_.write("three.sgf", kThreeGames)});
    EXPECT_THAT(read_file(review), HasSubstr("Meanwhile"));
}

TEST_F(ReviewCommand, ItsOwnFilesAreNotReviewed) {
    const auto all_files = [&] {
        std::vector<std::string> names;
        for (const auto& entry : fs::directory_iterator{folder_.path("")}) {
            names.push_back(entry.path());
        }
        return names;
    };
    run(all_files());
    const std::string review = read_file(folder_.path("game.review.sgf"));
    static_cast<void>(folder_.write("new.SGF", "(;SZ[5];B[cc])"));
    EXPECT_TRUE(run(all_files()));
    EXPECT_THAT(output_, AllOf(HasSubstr("new.SGF: 5x5"), Not(HasSubstr("9x9"))));
    fs::remove(game_);
    EXPECT_TRUE(run(all_files()));
    EXPECT_EQ(all_files().size(), 5U);
    EXPECT_EQ(read_file(folder_.path("game.review.sgf")), review);
}

TEST_F(ReviewCommand, ADotInANameIsNotAnEnding) {
    EXPECT_TRUE(
        run({folder_.write("Ann vs. Bob", "(;SZ[5])"), folder_.write("Ann vs. Cy", "(;SZ[7])")}));
    for (const char* name :
         {"Ann vs. Bob.review.sgf", "Ann vs. Cy.review.sgf", "Ann vs. Cy.review.svg"}) {
        EXPECT_TRUE(fs::exists(folder_.path(name))) << name;
    }
}

TEST_F(ReviewCommand, AReviewIsAsPrivateAsItsRecord) {
    const std::string stale = folder_.write(".hayago-3.tmp", "");
    for (const int mode : {0440, 0600}) {
        fs::permissions(game_, static_cast<fs::perms>(mode));
        run({game_, "--force"});
        for (const char* name : {"game.review.sgf", "game.review.svg"}) {
            EXPECT_EQ(static_cast<int>(fs::status(folder_.path(name)).permissions()) & ~mode,
                      mode == 0600 ? 0 : 0200);
        }
    }
    EXPECT_FALSE(fs::exists(stale));
}

TEST_F(ReviewCommand, AReadOnlyFolderIsNamedBeforeTheWork) {
    constexpr uid_t kNobody = 65534;
    const uid_t self = geteuid();
    fs::permissions(folder_.path(""), static_cast<fs::perms>(0555));
    if (self == 0 && seteuid(kNobody) != 0) GTEST_SKIP() << "Root may write anywhere.";
    EXPECT_FALSE(run({game_}));
    ASSERT_EQ(seteuid(self), 0);
    fs::permissions(folder_.path(""), fs::perms::owner_all);
    EXPECT_THAT(errors_, AllOf(HasSubstr("Permission denied"), Not(HasSubstr("%"))));
}

/// Someone who works on a file as an editor lets them, and remembers all that they wrote.
class Teacher {
public:
    explicit Teacher(unsigned seed) : random_{seed} {}

    [[nodiscard]] std::size_t below(std::size_t count) { return random_() % count; }

    void edit(sgf::Collection& file) {
        sgf::Tree& tree = file.games[below(file.games.size())];
        const std::vector<sgf::Tree::Id> nodes = tree.nodes();
        const sgf::Tree::Id id = nodes[below(nodes.size())];
        const std::string note = fmt::format("<note{}>", written.size());
        std::string comment = tree.text(id, "C");
        switch (below(7)) {
            case 0: tree.set_text(id, "C", comment + " " + note); break;
            case 1: tree.set_text(id, "C", note + "\n" + comment); break;
            case 2:  // In the midst of a remark, but not of an earlier note.
                tree.set_text(
                    id, "C",
                    comment.insert(std::min(comment.find(' ', below(60)), comment.size()), note));
                break;
            case 3:
                tree[id].set(fmt::format("X{}", std::string(written.size() + 1, 'X')), {note});
                break;
            case 4:  // A mark, which is told from others by the name of its node.
                if (id == sgf::Tree::kRoot || tree[id].find("N") != nullptr) return;
                for (const char* mark : {"BM", "DO"}) tree[id].erase(mark);
                tree[id].set("TE", {"1"});
                tree[id].set("N", {note});
                break;
            default: {
                const Point point{static_cast<int>(below(5)), static_cast<int>(below(5))};
                const sgf::Tree::Id added = tree.add_child(
                    id, sgf::node_of({static_cast<Color>(below(2)), point}, Size{5}));
                tree.set_text(added, "C", note);
                if (below(2) == 0) tree.promote(added);
            }
        }
        written.push_back(note);
    }

    std::vector<std::string> written;

private:
    std::mt19937 random_;
};

TEST_F(ReviewCommand, WhatAPersonWroteSurvivesAnyRunOfEditsReviewsAndInterrupts) {
    for (unsigned seed = 1; seed <= 8; ++seed) {
        SCOPED_TRACE(seed);
        Teacher teacher{seed};
        const std::string source = folder_.write(fmt::format("{}.sgf", seed), kThreeGames);
        const std::string review = folder_.path(fmt::format("{}.review.sgf", seed));
        const auto expect_every_note = [&](const std::string& text) {
            for (const std::string& note : teacher.written) ASSERT_THAT(text, HasSubstr(note));
        };
        for (int round = 0; round < 8; ++round) {
            for (std::size_t edits = teacher.below(5); edits > 0; --edits) {
                const bool in_review = fs::exists(review) && teacher.below(4) > 0;
                edit_file(in_review ? review : source,
                          [&](sgf::Collection& file) { teacher.edit(file); });
            }
            const std::string source_before = read_file(source);
            is_interrupted_ = [looks = teacher.below(2) == 0 ? teacher.below(60)
                                                             : 1'000'000]() mutable {
                return looks == 0 || --looks == 0;
            };
            std::vector<std::string> command{source, "--visits", "4", "--seed",
                                             std::to_string(round)};
            if (teacher.below(2) == 0) command.emplace_back("--force");
            run(command);
            ASSERT_EQ(read_file(source), source_before);
            expect_every_note(source_before + (fs::exists(review) ? read_file(review) : ""));
        }

        interrupt_at("never");
        ASSERT_TRUE(run({source, "--visits", "5", "--force"})) << errors_;
        expect_every_note(read_file(review));
        const std::vector<sgf::Tree> games = sgf::load_collection(source).games;
        const std::vector<sgf::Tree> reviewed = sgf::load_collection(review).games;
        for (std::size_t i = 0; i < games.size(); ++i) {
            EXPECT_EQ(sgf::main_record(reviewed.at(i)).moves, sgf::main_record(games[i]).moves);
            EXPECT_TRUE(stored_review(reviewed[i]).value().is_complete);
            for (const sgf::Tree::Id id : reviewed[i].nodes()) {
                EXPECT_EQ(reviewed[i][id].find("N") != nullptr,
                          reviewed[i][id].find("TE") != nullptr);
            }
        }
    }
}

}  // namespace
}  // namespace hayago::gtp

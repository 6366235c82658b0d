#include <iterator>
#include <tuple>

#include "tests/engine/helpers.hpp"
#include "tests/support/shared_data.hpp"

namespace hayago {
namespace {

using sgf::Tree;

Tree first_tree(std::string_view text) { return sgf::parse_collection(text).games.front(); }

std::string on_one_line(const Tree& tree) {
    std::string text = sgf::write_collection({.games = {tree}});
    std::erase(text, '\n');
    return text;
}

std::string rewritten(std::string_view text) {
    return sgf::write_collection(sgf::parse_collection(text));
}

std::string without_spaces(std::string text) {
    std::erase_if(text, [](char c) { return c == '\n' || c == '\r' || c == ' ' || c == '\t'; });
    return text;
}

TEST(SgfTree, KeepsVariationsCommentsAndUnknownProperties) {
    const Tree tree = first_tree("(;XX[a][b]C[x\\]];B[ee](;W[cc]TR[ee];B[gg])(;W[gc]))");
    EXPECT_EQ(tree[Tree::kRoot].find("XX")->values, (std::vector<std::string>{"a", "b"}));
    EXPECT_EQ(tree.text(Tree::kRoot, "C"), "x]");
    EXPECT_EQ(tree.main_line().size(), 4U);
    EXPECT_EQ(tree.text(tree.children(tree.main_line()[1])[1], "W"), "gc");
}

TEST(SgfTree, AFileIsWrittenBackWithAllThatSurroundsItsGames) {
    for (const std::string text : {"\xEF\xBB\xBF"
                                   "Dear Ann,\n(;SZ[9]\n(;B[aa])\n(;B[bb]))\nand\n(;SZ[5])\nBye",
                                   "(;GN[\xC8\xE6\xC0\xCC]C[a ] b])", "(;CA[Shift_JIS]C[\x95\\])",
                                   "(;SZ[9])\n(;SZ[5];B[cut off"}) {
        EXPECT_EQ(rewritten(text), text);
    }
    EXPECT_THAT(sgf::parse_collection("(;)(;B[a").error.value(), HasSubstr("cut off"));
    EXPECT_THROW(first_tree("(;B[aa]\n(;W[bb])"), sgf::Error);
}

TEST(SgfTree, Utf16StaysUtf16WhereverAPairFalls) {
    std::string bytes;
    std::u16string text = u"\uFEFF(;C[";
    for (int i = 0; i < 9000; ++i) text += u"😀";
    for (const char16_t unit : text + u"])") {
        bytes += {static_cast<char>(unit), static_cast<char>(unit >> 8U)};
    }
    EXPECT_EQ(rewritten(bytes), bytes);
}

TEST(SgfTree, NewTextTakesTheEncodingOfTheRecord) {
    Tree tree = first_tree("(;CA[Shift_JIS])");
    tree.set_text(Tree::kRoot, "C", "表]");
    EXPECT_EQ(on_one_line(tree), "(;CA[Shift_JIS]C[\x95\\\\]])");
    EXPECT_EQ(tree.text(Tree::kRoot, "C"), "表]");
    EXPECT_THROW(tree.set_text(Tree::kRoot, "C", "흑"), sgf::Error);
}

TEST(SgfTree, WhatWouldNotReadBackIsNotWritten) {
    for (const sgf::Property& bad : {sgf::Property{"C", {"a];B[aa"}}, {"c", {"x"}}, {"C", {}}}) {
        Tree tree;
        tree[Tree::kRoot].properties = {bad};
        EXPECT_THROW(on_one_line(tree), sgf::Error);
    }
}

TEST(SgfTree, RandomTreesReadBackTheSame) {
    std::mt19937 random{5};
    const std::vector<std::string> pieces{"a", "]",  "[",  "\\", ";",  "(",
                                          ")", "\n", "B[", "碁", "表", " "};
    for (int round = 0; round < 300; ++round) {
        Tree tree;
        tree[Tree::kRoot].set("CA", {std::array{"UTF-8", "Shift_JIS", "GBK"}.at(round % 3)});
        for (Tree::Id count = 1; count < 20; ++count) {
            const Tree::Id id = tree.add_child(random() % 3 == 0 ? random() % count : count - 1);
            std::string text;
            while (random() % 6 != 0) {
                text += pieces[random() % (round % 3 == 0 ? pieces.size() : 9)];
            }
            if (round % 3 != 0) text += "表.";
            tree.set_text(id, "C", text);
            ASSERT_EQ(tree.text(id, "C"), text);
            if (random() % 4 == 0) tree.promote(id);
        }
        const std::string bytes = sgf::write_collection({.games = {tree, tree}});
        ASSERT_EQ(sgf::parse_collection(bytes).games, (std::vector{tree, tree})) << bytes;
        ASSERT_EQ(rewritten(bytes), bytes);
    }
}

TEST(SgfTree, TheDeepestTreeNeedsNoStack) {
    std::string text = "(;";
    for (std::size_t depth = 1; depth < sgf::kMaxNesting; ++depth) text += "(;)(;";
    EXPECT_EQ(without_spaces(rewritten(text.append(sgf::kMaxNesting, ')'))), text);
}

TEST(SgfTree, SlowTooManyNodesAreRefused) {
    EXPECT_THAT([] { first_tree('(' + std::string(sgf::kMaxParts + 1, ';') + ')'); },
                ThrowsMessage<sgf::Error>(HasSubstr("limit")));
}

TEST(SgfTree, AHalfPointIsFoundInAnEncodingThatIsNotNamed) {
    const auto komi_of = [](const std::string& komi) {
        return sgf::main_record(first_tree("(;KM[" + komi + "])")).komi;
    };
    for (const char* komi : {"6\x96\xDA\x94\xBC", "6\xC1\xFD\xB9\xDD", "6\xC4\xBF\xB0\xEB",
                             "6\xA5\xD8\xA5\x62", "6\xCC\xDC\xC8\xBE"}) {
        EXPECT_EQ(komi_of(komi), 6.5);
    }
    EXPECT_EQ(komi_of("6\x96\xDA"), 6);
}

TEST(SgfTree, TheMainRecordNamesItsFlaws) {
    std::string warned;
    std::ignore = sgf::main_record(first_tree("(;RU[house])"), [&](auto text) { warned = text; });
    EXPECT_THAT(warned, HasSubstr("RU[house]"));
    EXPECT_THAT([] { std::ignore = sgf::main_record(first_tree("(;SZ[9];B[aa];W[jj])")); },
                ThrowsMessage<sgf::Error>("after move 1: [jj] is off the 9x9 board"));
}

TEST(SgfTree, AGameThatDepartsFromItsRecordKeepsTheOldLine) {
    const Tree original = first_tree("(;SZ[3];B[aa]C[x];W[bb]C[y])");
    const auto after = [&](int taken_back, const std::string& moves) {
        Game game = sgf::replay(sgf::main_record(original));
        game.take_back(taken_back);
        play_in_turn(game, moves);
        Tree tree = original;
        EXPECT_TRUE(sgf::make_main_line(tree, 0, game));
        return on_one_line(tree);
    };
    EXPECT_EQ(after(1, "B2"), "(;SZ[3];B[aa]C[x];W[bb]C[y])");
    EXPECT_EQ(after(0, "C1"), "(;SZ[3];B[aa]C[x];W[bb]C[y];B[cc])");
    EXPECT_EQ(after(1, "C1 pass"), "(;SZ[3];B[aa]C[x](;W[cc];B[])(;W[bb]C[y]))");
    EXPECT_EQ(after(1, ""), "(;SZ[3];B[aa]C[x](;)(;W[bb]C[y]))");
}

TEST(SgfTree, RealFilesLoseNothing) {
    const auto folder = shared_data("sgf-samples");
    if (folder.empty()) GTEST_SKIP() << kNoSharedData;
    int files = 0;
    for (const auto& entry : std::filesystem::directory_iterator{folder}) {
        if (entry.path().extension() != ".sgf") continue;
        SCOPED_TRACE(entry.path());
        ++files;
        const sgf::Collection whole = sgf::load_collection(entry.path());
        const std::string written = sgf::write_collection(whole);
        EXPECT_FALSE(whole.error);
        EXPECT_EQ(sgf::parse_collection(written).games, whole.games);
        EXPECT_EQ(sgf::main_record(whole.games.front()), sgf::load(entry.path()));

        // Only spaces, needless parentheses and the small letters of old names may go.
        std::ifstream file{entry.path(), std::ios::binary};
        const auto essence = [](std::string text) {
            std::erase_if(text,
                          [](char c) { return c == '(' || c == ')' || (c >= 'a' && c <= 'z'); });
            return without_spaces(text);
        };
        EXPECT_EQ(essence(written), essence({std::istreambuf_iterator{file}, {}}));
    }
    EXPECT_GT(files, 20);
}

}  // namespace
}  // namespace hayago

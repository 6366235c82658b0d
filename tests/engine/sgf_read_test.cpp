#include <tuple>

#include "tests/engine/helpers.hpp"

namespace hayago {
namespace {

Game replayed(std::string_view text, const sgf::ReplayOptions& options = {}) {
    return sgf::replay(sgf::parse(text), options);
}

std::string error_reading(std::string_view text) {
    try {
        replayed(text);
    } catch (const sgf::Error& error) {
        return error.what();
    }
    return "no error";
}

std::string repeated(std::string_view text, std::size_t times) {
    std::string all;
    for (std::size_t i = 0; i < times; ++i) all += text;
    return all;
}

TEST(SgfReading, TheMainLineTakesTheFirstBranchOfTheFirstGame) {
    const sgf::Record record =
        sgf::parse("(;SZ[3:2];B[aa](;W[bb](;B[ca])(;B[cb]))(;W[zz]))(;B[ab])");
    EXPECT_EQ(record.size, (Size{3, 2}));
    EXPECT_EQ(record.moves, (std::vector{black("A2"_pt), white("B1"_pt), black("C2"_pt)}));
}

TEST(SgfReading, WhatTheRecordDoesNotSayIsLeftToTheCaller) {
    const sgf::ReplayOptions options{.rules = Rules::aga(), .komi = 3};
    EXPECT_EQ(sgf::parse("(;KM[]RU[house rules])"), sgf::Record{});
    EXPECT_EQ(replayed("(;)", options).rules(), Rules::aga());
    EXPECT_EQ(replayed("(;)", options).komi(), 3);
    EXPECT_EQ(replayed("(;RU[NZ]KM[0])", options).rules(), Rules::new_zealand());
    EXPECT_EQ(replayed("(;RU[NZ]KM[0])", options).komi(), 0);
}

TEST(SgfReading, KomiIsInPointsHoweverItIsWritten) {
    for (const char* komi :
         {"KM[6.5]", "KM[6,5]", "KM[ +6.50 ]", "KM[6.5 points]", "KM[650]", "KM[325]AP[foxwq]",
          "KM[3.25]", "KoMi[6.5]", "KM[6目半]", "KM[６．５]", "KM[6 1/2]", "KM[6½]", "KM[6\xBD]",
          "KM[6집반]", "KM[6\x96\xDA\x94\xBC]CA[Shift_JIS]"}) {
        EXPECT_EQ(sgf::parse("(;" + std::string{komi} + ")").komi, 6.5) << komi;
    }
    EXPECT_EQ(sgf::parse("(;KM[50]AP[foxwq])").komi, 0.5);
    EXPECT_EQ(sgf::parse("(;KM[50])").komi, 50);
}

TEST(SgfReading, AKomiInWordsIsReadWholeOrNotAtAll) {
    for (const std::string komi : {"逆コミ6目半", "コミ六目半", "여섯집반", "六十"}) {
        const sgf::Record record = sgf::parse("(;KM[" + komi + "])");
        EXPECT_EQ(record.komi, std::nullopt) << komi;
        EXPECT_EQ(record.warnings.size(), 1U) << komi;
    }
}

TEST(SgfReading, AHalfPointKeepsItsSign) {
    EXPECT_EQ(sgf::parse("(;KM[半目])").komi, 0.5);
    EXPECT_EQ(sgf::parse("(;KM[-6目半])").komi, -6.5);
    EXPECT_EQ(sgf::parse("(;KM[六目半])").komi, 6.5);
    EXPECT_EQ(sgf::parse("(;KM[6 and a half])").komi, 6.5);
    EXPECT_EQ(sgf::parse("(;KM[3¾])").komi, 7.5);
}

TEST(SgfReading, ASizeIsReadHoweverItIsTyped) {
    for (const std::string size : {"+9", " 9 ", "09", "9.0", "9x9", "9*9", "9路", "９"}) {
        EXPECT_EQ(sgf::parse("(;SZ[" + size + "])").size, Size{9}) << size;
    }
}

TEST(SgfReading, RulesGoByTheNamesThatServersUse) {
    EXPECT_EQ(sgf::parse("(;RU[chinese-ogs])").rules, Rules::chinese());
    EXPECT_EQ(sgf::parse("(;RU[Chinese-KGS])").rules, Rules::chinese());
    EXPECT_EQ(sgf::parse("(;RU[BGA])").rules, Rules::aga());
    EXPECT_EQ(sgf::parse("(;RU[Japanese rules])").rules, Rules::japanese());
}

TEST(SgfReading, ALoneBracketStaysInItsComment) {
    for (const std::string text : {"a ] b", "a]]", "x :] ; (y)", "1] 2] x [3] 4", "a ] Go on"}) {
        const sgf::Record record = sgf::parse("(;C[" + text + "]SZ[9];B[aa])");
        EXPECT_EQ(record.comment, text);
        EXPECT_EQ(record.moves.size(), 1U) << text;
    }
    EXPECT_THAT(error_reading("(;C[a] ? ;B[aa];W[bb])"), HasSubstr("found '?'"));
}

TEST(SgfReading, ANamedHandicapIsPlacedIfWhiteMovesFirst) {
    const auto black_stones = [](std::string_view text) {
        return replayed(text, {.before_move = 1}).board().stones(Color::Black);
    };
    EXPECT_EQ(black_stones("(;SZ[19]HA[4]KM[0.5];W[nq];B[qn])"), "D16 Q16 D4 Q4"_pts);
    EXPECT_EQ(black_stones("(;SZ[9]HA[2];W[ee])"), "G7 C3"_pts);
    EXPECT_THAT(black_stones("(;HA[2];B[aa];B[bb];W[cc])"), testing::IsEmpty());
    EXPECT_THAT(black_stones("(;HA[4];W[dd])"), testing::IsEmpty());
}

TEST(SgfReading, AnImpossiblePositionIsRepairedOnlyOnRequest) {
    std::vector<std::string> warnings;
    const sgf::ReplayOptions repairing{
        .on_repair = [&](const std::string& warning) { warnings.push_back(warning); }};
    EXPECT_EQ(replayed("(;SZ[3]AW[aa]AB[ab][ba];B[cc];W[cc])", repairing).board(), diagram(R"(
        . X .
        X . .
        . . O )"));
    EXPECT_THAT(warnings, testing::ElementsAre(HasSubstr("no liberty"), HasSubstr("move 2")));
}

TEST(SgfReading, LegacyTextIsReadInTheEncodingThatItNames) {
    const auto comment = [](const std::string& charset, const std::string& bytes) {
        return sgf::parse("(;C[" + bytes + "]CA[" + charset + "];B[aa])").comment;
    };
    EXPECT_EQ(comment("Shift_JIS", "\x97\\\x91z\\] \x95\\"), "予想] 表");
    EXPECT_EQ(comment("Shift_JIS", "\x95\\\\"), "表");
    EXPECT_EQ(comment("GBK", "\xBA\xDA\xC6\xE5\xD5\\"), "黑棋誠");
    EXPECT_EQ(comment("EUC-KR", "\xC8\xE6"), "흑");
    EXPECT_EQ(comment("Big5", "\xB3\\"), "許");
    EXPECT_EQ(comment("windows-1252", "\x8A\x93x\x94"), "Š“x”");
    EXPECT_EQ(comment("KOI8-R", "\xE7\xCF"), "Го");
    EXPECT_EQ(comment("GBK", "黑棋"), "黑棋");
    EXPECT_EQ(comment("UTF-8", "碁\xFF"), "碁\uFFFD");
    EXPECT_EQ(comment("Klingon", "a\xE9"), "a\uFFFD");
}

TEST(SgfReading, OneEncodingHoldsForAWholeGame) {
    const auto expect_names = [](const std::string& text, const char* black_name,
                                 const char* white_name) {
        const sgf::Collection file = sgf::parse_collection(text);
        for (const sgf::Record& record : {sgf::parse(text), sgf::main_record(file.games.front())}) {
            EXPECT_EQ(record.black_player, black_name);
            EXPECT_EQ(record.white_player, white_name);
        }
        EXPECT_EQ(file.games.front().text(sgf::Tree::kRoot, "PB"), black_name);
        EXPECT_EQ(sgf::write_collection(file), text);
    };
    // The first name of each of these is sound UTF-8 too.
    expect_names("(;CA[GB2312]PB[\xD0\xA1\xC6\xBD]PW[\xC0\xEE\xC3\xF7])", "小平", "李明");
    expect_names("(;CA[GBK]PB[\xD0\xA1\xC6\xBD])", "小平", "");
    expect_names("(;CA[EUC-KR]PB[\xC3\xA4]PW[\xC8\xE6])", "채", "흑");
    expect_names("(;CA[windows-1251]PB[\xD0\xB8]PW[\xC3\xEE])", "Рё", "Го");

    expect_names("(;CA[windows-1258]PB[L\xEA Mai]PW[Tr\xE2\xCCn])", "Lê Mai", "Trần");
    // The second bytes here are a bracket and a backslash.
    expect_names("(;CA[ISO-2022-JP]PB[\x1B$BK\\0xK7\x1B(B]PW[\x1B$B%];3\x1B(B])", "本因坊", "ポ山");
    expect_names("(;CA[GB2312]PB[René]PW[李明])", "René", "李明");
    expect_names("\xEF\xBB\xBF(;CA[GB2312]PB[René])", "René", "");
    expect_names("(;PB[Ren\xE9]PW[李明])", "René", "李明");
}

TEST(SgfReading, TextIsAddedInTheEncodingThatTheGameIsReallyIn) {
    sgf::Collection file = sgf::parse_collection("(;CA[GB2312]PB[李明])");
    file.games.front().set_text(sgf::Tree::kRoot, "PW", "小平");
    EXPECT_EQ(sgf::write_collection(file), "(;CA[GB2312]PB[李明]PW[小平])");
}

TEST(SgfErrors, APictureIsNotARecord) {
    using namespace std::string_literals;
    for (const std::string& start :
         {"\x89PNG\r\n\x1A\n\0\0\0\rIHDR"s, "\xFF\xD8\xFF\xE0\0\x10JFIF"s, "PK\3\4\x14\0"s}) {
        for (const char* chance : {"", "(;\x93", "(;)", "(Qx[\x01])"}) {
            EXPECT_THAT(error_reading(start + chance), HasSubstr("this is not a Go record"));
        }
    }
    EXPECT_EQ(sgf::parse("game.sgf\0\0\0ustar(;SZ[9])"s).size, Size{9});
}

TEST(SgfReading, TtIsAPassUnlessItIsAPoint) {
    EXPECT_TRUE(sgf::parse("(;B[tt])").moves.at(0).is_pass());
    EXPECT_EQ(sgf::parse("(;B[tt]SZ[21])").moves.at(0), black("U2"_pt));
}

TEST(SgfReading, StonesMayBeAddedAndErasedAnywhere) {
    const Game game = replayed("(;AB[aa:cb]SZ[4:3];W[dc];AE[bb]AW[ac]PL[W];W[bc])");
    EXPECT_EQ(game.board(), diagram(R"(
        X X X .
        X . X .
        O O . O )"));
    EXPECT_EQ(game.moves().size(), 1U);
}

TEST(SgfReading, PrisonersSurviveASetup) {
    EXPECT_EQ(replayed("(;SZ[5]AW[aa]AB[ab];B[ba];AW[ee])").prisoners(Color::Black), 1);
}

TEST(SgfReading, TheRecordSaysWhoseTurnItIs) {
    EXPECT_EQ(replayed("(;AB[aa][bb]AW[cc])").to_move(), Color::Black);
    EXPECT_EQ(replayed("(;AB[aa][bb])").to_move(), Color::White);  // A handicap.
    EXPECT_EQ(replayed("(;HA[2]AB[aa][bb])").to_move(), Color::White);
    EXPECT_EQ(replayed("(;HA[2]AB[aa][bb]PL[B])").to_move(), Color::Black);
    EXPECT_EQ(replayed("(;B[aa];PL[1])").to_move(), Color::Black);
    EXPECT_EQ(replayed("(;HA[2]AB[aa][bb])").handicap(), 2);
}

TEST(SgfReading, CanStopBeforeAMove) {
    constexpr std::string_view kText = "(;B[aa];B[bb];W[cc])";
    EXPECT_EQ(replayed(kText, {.before_move = 2}).moves().size(), 1U);
    EXPECT_EQ(replayed(kText, {.before_move = 2}).to_move(), Color::Black);
    EXPECT_EQ(replayed(kText, {.before_move = 99}).moves().size(), 3U);
    EXPECT_THROW(replayed(kText, {.before_move = 0}), sgf::Error);
}

TEST(SgfReading, TextAroundTheGameIsSkipped) {
    EXPECT_EQ(sgf::parse("\xEF\xBB\xBFOur game (at last):\r\n( ;SZ [9]\r\n;B[aa])\r\nBye :)")
                  .moves.size(),
              1U);
    EXPECT_EQ(sgf::parse("(GM[1]SZ[9];B[aa])").size, Size{9});
}

TEST(SgfReading, EscapesAndSoftLineBreaksAreUndone) {
    EXPECT_EQ(sgf::parse("(;C[a\\]b\\\r\nc\r\n;B[aa\\]\\\\])").comment, "a]bc\n;B[aa]\\");
    EXPECT_EQ(sgf::parse("(;C[Ann [3d]: hello];B[aa])").comment, "Ann [3d]: hello");
}

TEST(SgfReading, ASecondByteIsNeitherAnEscapeNorABracket) {
    // Shift-JIS, GBK and Big5 characters that end in 5C or 5D, with and without an added escape.
    for (const std::string name : {"\x95\\", "\x95\\\\", "\x83]", "\x83]x", "\x95]) x", "\x83];",
                                   "\x81\\\x81]", "\xB3\\", "\xB3\\\\]x"}) {
        for (const std::string charset : {"", "CA[Shift_JIS]", "CA[GBK]", "CA[Big5]"}) {
            std::string text = "(;PB[" + name;
            text += "]" + charset + "SZ[9];B[aa]C[";
            text += name + "];W[bb])";
            const sgf::Record record = sgf::parse(text);
            EXPECT_EQ(record.size, Size{9}) << text;
            EXPECT_EQ(record.moves.size(), 2U) << text;
        }
    }
}

TEST(SgfReading, Latin1BecomesUtf8) {
    EXPECT_EQ(sgf::parse("(;PB[Ren\xE9]PW[\xE9\\] x])").black_player, "René");
    EXPECT_EQ(sgf::parse("(;PB[Ren\xE9]PW[\xE9\\] x])").white_player, "é] x");
}

TEST(SgfReading, Utf16IsRecognizedWithOrWithoutAMark) {
    for (const std::u16string text : {u"\uFEFF(;PB[碁😀];B[aa])", u"(;PB[碁😀];B[aa])"}) {
        std::string little;
        std::string big;
        for (const char16_t unit : text) {
            little += {static_cast<char>(unit), static_cast<char>(unit >> 8U)};
            big += {static_cast<char>(unit >> 8U), static_cast<char>(unit)};
        }
        EXPECT_EQ(sgf::parse(little).black_player, "碁😀");
        EXPECT_EQ(sgf::parse(big), sgf::parse(little));
    }
}

TEST(SgfErrors, SayWhatAndWhere) {
    EXPECT_EQ(error_reading("(;SZ[9]\n;B[jj])"), "line 2, column 3: [jj] is off the 9x9 board");
    EXPECT_EQ(error_reading("(;GM[3])"), "line 1, column 5: GM[3] is not a game of Go");
    EXPECT_EQ(error_reading("(;B[aa];W[aa])"), "move 2, white A19: occupied");
    EXPECT_THAT(error_reading(""), HasSubstr("empty"));
    EXPECT_THAT(error_reading("<html>(x)</html>"), HasSubstr("not SGF"));
    EXPECT_THAT(error_reading("(;B[aa];W[b"), HasSubstr("cut off"));
    EXPECT_THAT(error_reading("(;B[aa](;W[bb])"), HasSubstr("cut off"));
    EXPECT_THAT(error_reading("(;B[aa]#)"), HasSubstr("found '#'"));
    EXPECT_THAT(error_reading("(;B[aa]\x1B)"), HasSubstr("found byte 27"));
    EXPECT_THAT(error_reading("(;SZ[26])"), HasSubstr("from 2 to 25"));
    EXPECT_THAT(error_reading("(;B[D4])"), HasSubstr("not a point"));
    EXPECT_THAT(error_reading("(;SZ[2]AB[aa:bb])"), HasSubstr("no liberty"));
}

TEST(SgfLimits, NestingUpToTheLimitNeedsNoStack) {
    const std::string deepest =
        repeated("(;B[]", sgf::kMaxNesting) + repeated(")", sgf::kMaxNesting);
    EXPECT_EQ(sgf::parse(deepest).moves.size(), sgf::kMaxNesting);
    EXPECT_THAT(error_reading("(;" + deepest + ")"), HasSubstr("nest deeper"));
}

TEST(SgfLimits, AnOversizedRecordIsRefused) {
    EXPECT_THAT(error_reading("(;C[" + std::string(sgf::kMaxBytes, 'x') + "])"),
                HasSubstr("16 MiB"));
    EXPECT_THAT(error_reading("(" + repeated(";B[]", sgf::kMaxMoves + 1) + ")"),
                HasSubstr("limit"));
    EXPECT_THAT(error_reading("(;AE" + repeated("[aa:ss]", 1000) + ")"), HasSubstr("limit"));
}

TEST(SgfFiles, OnlyARegularFileIsOpened) {
    const ScratchFolder folder;
    const auto loading = [](const std::filesystem::path& path) {
        return [path] { std::ignore = sgf::load(path); };
    };
    EXPECT_EQ(sgf::load(folder.write("my game.sgf", "(;SZ[7])")).size, Size{7});
    EXPECT_THAT(loading(folder.path() / "gone.sgf"),
                ThrowsMessage<sgf::Error>(HasSubstr("gone.sgf: there is no such file")));
    EXPECT_THAT(loading(folder.path()), ThrowsMessage<sgf::Error>(HasSubstr("directory")));
    EXPECT_THAT(loading("/dev/null"), ThrowsMessage<sgf::Error>(HasSubstr("not a regular file")));
}

}  // namespace
}  // namespace hayago

// KataGo's settings, and those of its commands and habits that its clients rely on.

#include <numeric>

#include <fmt/core.h>

#include "gtp/command_line.hpp"
#include "gtp/protocol/system.hpp"
#include "tests/gtp/client.hpp"
#include "tests/gtp/json_client.hpp"

namespace hayago::gtp {
namespace {

using json::Value;
using testing::ElementsAre;
using testing::HasSubstr;

Invocation with_config(std::string_view text, const std::string& overrides = "") {
    const ScratchFolder folder;
    return parse_command_line(
        {"gtp", "-override-config", overrides, "-config", folder.write("gtp.cfg", text)});
}

/// The number after each use of `key`.
std::vector<double> numbers_of(std::string_view key, std::string_view reply) {
    const std::vector<std::string> words = words_of(reply);
    std::vector<double> values;
    for (std::size_t i = 0; i + 1 < words.size(); ++i) {
        if (words[i] == key) values.push_back(std::stod(words[i + 1]));
    }
    return values;
}

TEST(KataGoConfig, RulesAreObeyedHoweverTheyAreWritten) {
    using namespace std::string_literals;
    for (const std::string& text :
         {"rules = japanese"s, "rules=Japanese # As on KGS\r\n"s, R"(rules = "korean" # "x")"s,
          R"(rules = {"ko":"SIMPLE","scoring":"TERRITORY","suicide":false})"s,
          R"(rules = "{\"ko\":\"SIMPLE\",\"scoring\":\"TERRITORY\",\"suicide\":false}")"s,
          "koRule = SIMPLE\nscoringRule = TERRITORY\nmultiStoneSuicideLegal = false"s,
          "\xFF\xFEr\0u\0l\0e\0s\0=\0j\0p\0"s}) {
        const Invocation invocation = with_config(text);
        EXPECT_EQ(invocation.options.rules, Rules::japanese()) << text;
        EXPECT_THAT(invocation.katago.notes, testing::IsEmpty()) << text;
    }
    EXPECT_EQ(with_config("scoringRule = TERRITORY", "rules=aga").options.rules, Rules::aga());
    EXPECT_EQ(
        with_config("rules = aga", R"(rules={"tax":"ALL","ko":"SIMPLE"},komi=1)").options.rules.tax,
        Tax::All);
    EXPECT_EQ(with_config("rules = aga", "rules=").options.rules, Rules{});
    EXPECT_THAT([] { with_config("rules = japanes"); },
                testing::ThrowsMessage<Failure>(HasSubstr("gtp.cfg: rules")));
}

TEST(KataGoConfig, SetsTheOptionsThatItsSettingsStandFor) {
    const Options options = with_config(
                                "numSearchThreads = 1\nallowResignation = false\nponderingEnabled "
                                "= \"true\"\nlagBuffer = 1.0")
                                .options;
    EXPECT_EQ(options.player.settings.threads, 1);
    EXPECT_TRUE(options.player.conduct.no_resign);
    EXPECT_TRUE(options.ponder);
    EXPECT_EQ(options.player.pace.lag, Seconds{1});
    EXPECT_EQ(with_config("numSearchThreads = 4096").options.player.settings.threads,
              system::usable_cores());
}

TEST(KataGoConfig, IncludesAreFoundFromTheFileThatNamesThem) {
    const ScratchFolder folder;
    std::filesystem::create_directory(folder.path("sub"));
    static_cast<void>(
        folder.write("sub/one.cfg", "@include = 'two words.cfg' # More\nmaxVisits = 1"));
    static_cast<void>(folder.write("sub/two words.cfg", "rules = aga"));
    const auto reading = [&](std::string_view text) {
        return parse_command_line({"gtp", "-config", folder.write("top.cfg", text)}).options;
    };
    const Options options = reading("rules = nz\n@include sub/one.cfg\nmaxVisits = 7");
    EXPECT_EQ(options.rules, Rules::aga());
    EXPECT_EQ(options.player.limit.total_visits, 7);
    EXPECT_THROW(reading("@include top.cfg"), Failure);
    EXPECT_THROW(reading("@include gone.cfg"), Failure);
}

TEST(KataGoConfig, WhatWouldChangeAResultAndIsNotObeyedIsNamed) {
    EXPECT_THAT(with_config("logDir = x\nnnCacheSizePowerOfTwo = 20\nwideRootNoise = 0\n"
                            "playoutDoublingAdvantage = 1.5\nresignThreshold = -0.9",
                            "homeDataDir=y")
                    .katago.notes,
                ElementsAre(testing::EndsWith("not obeyed: 'resignThreshold'"),
                            testing::StartsWith("playoutDoublingAdvantage is not obeyed")));
    JsonClient client;
    for (int i = 0; i < 2; ++i) {
        client.ask(R"({"overrideSettings": {"ignorePreRootHistory": true}})");
    }
    EXPECT_EQ(client.replies.size(), 2U);
    EXPECT_EQ(client.notes, "hayago: KataGo's setting 'ignorePreRootHistory' is not obeyed\n");
}

TEST(KataGoConfig, WideRootNoiseWidensAnalysisInBothProtocols) {
    JsonClient json;
    json.ask(R"({"maxVisits": 100})");
    json.ask(R"({"maxVisits": 100, "overrideSettings": {"wideRootNoise": 2}})");
    EXPECT_GT(json.replies.at(1)["moveInfos"].size(), 2 * json.replies.at(0)["moveInfos"].size());
    EXPECT_EQ(json.notes, "");

    Client client{"gtp -override-config analysisWideRootNoise=0.5"};
    EXPECT_EQ(client.run("kata-get-param analysisWideRootNoise"), "0.5");
    EXPECT_EQ(
        client.run("kata-set-param analysisWideRootNoise 0; kata-get-param analysisWideRootNoise"),
        "0.0");
    client.expect_refusal("kata-set-param analysisWideRootNoise 6", "from 0 to 5");
}

TEST(KataGoConfig, KomiIsObeyedAndMayBeForced) {
    EXPECT_EQ(Client{"gtp -override-config komi=3.5"}.run("clear_board; get_komi"), "3.5");
    EXPECT_EQ(Client{R"(gtp -override-config rules={"komi":-2})"}.run("get_komi"), "-2");
    EXPECT_EQ(Client{"gtp -override-config ignoreGTPAndForceKomi=5"}.run("komi 0; get_komi"), "5");
    EXPECT_EQ(Client{"gtp -override-config defaultBoardSize=9"}.run("query_boardsize"), "9");
    Client client{"gtp -override-config assumeMultipleStartingBlackMovesAreHandicap=false"};
    client.run("play b d4; play b q16");
    EXPECT_EQ(client.game().handicap(), 0);
}

json::AnalysisQuery query_under(const std::string& overrides, std::string_view fields) {
    const std::string text =
        fmt::format(R"({{"id": "a", "boardXSize": 9, "boardYSize": 9, "moves": [] {}}})", fields);
    return json::read_query(Value::parse(text),
                            {.settings = with_config("", overrides).options.katago}, {}, {});
}

TEST(KataGoQuery, TakesWhatItDoesNotSayFromTheConfig) {
    EXPECT_EQ(query_under("rules=japanese,komi=2", "").terms_at(0), (Terms{Rules::japanese(), 2}));
    EXPECT_EQ(query_under("rules=nz", R"(, "rules": "japanese")").terms_at(0).komi, 6.5);
    EXPECT_EQ(query_under("", R"(, "rules": "nz")").terms_at(0).komi, 7);
    EXPECT_EQ(query_under("komi=2", R"(, "rules": {"komi": 4})").terms_at(0).komi, 4);
    EXPECT_EQ(
        query_under("", R"(, "rules": "koSIMPLEscoreAREAtaxNONEsui0komi-3.5")").terms_at(0).komi,
        -3.5);
    EXPECT_EQ(query_under("", R"(, "rules": {"komi": 4}, "komi": 5)").terms_at(0).komi, 5);
}

TEST(KataGoQuery, StopsAtTheFirstOfItsLimitsAndTheConfigs) {
    EXPECT_EQ(query_under("maxPlayouts=20,maxVisits=9", R"(, "maxVisits": 500)").limit,
              (Limit{.playouts = 20, .visits = 500}));
    EXPECT_EQ(query_under("maxVisits=9",
                          R"(, "overrideSettings": {"maxPlayouts": "20", "maxTime": "1.5"})")
                  .limit,
              (Limit{.playouts = 20, .time = Seconds{1.5}, .visits = 9}));
}

TEST(KataGoQuery, ATaxOrAButtonGetsNoWarning) {
    for (const char* rules : {R"({"tax": "ALL"})", R"({"scoring": "TERRITORY", "tax": "NONE"})",
                              R"({"tax": "SEKI"})", R"({"hasButton": true})", R"("aga-button")",
                              R"("stone_scoring")", R"("ancient-territory")"}) {
        JsonClient client;
        EXPECT_TRUE(client.ask(fmt::format(R"({{"rules": {}}})", rules)).contains("moveInfos"));
        EXPECT_EQ(client.replies.size(), 1U) << client.text;
    }
    Client client;
    EXPECT_THAT(
        client.run("kata-set-rules stone-scoring; kata-set-rule hasButton true; kata-get-rules"),
        testing::AllOf(HasSubstr(R"("hasButton":true)"), HasSubstr(R"("tax":"ALL")")));
    EXPECT_EQ(client.notes, "");
}

TEST(KataGoQuery, ThePolicyIsRawWhateverIsAvoided) {
    const std::vector<double> raw = JsonClient{}.ask(R"({"includePolicy": true})")["policy"];
    for (const char* restriction :
         {R"("avoidMoves": [{"player": "B", "moves": ["E5", "pass"], "untilDepth": 1}])",
          R"("allowMoves": [{"player": "B", "moves": ["A1"], "untilDepth": 3}])"}) {
        const std::vector<double> policy = JsonClient{}.ask(
            fmt::format(R"({{"includePolicy": true, {}}})", restriction))["policy"];
        EXPECT_THAT(policy, testing::Pointwise(testing::DoubleNear(1e-6), raw));
        EXPECT_NEAR(std::reduce(policy.begin(), policy.end()), 1, 1e-4);
    }
}

TEST(KataGoQuery, AllowsOneListOfMovesForEachPlayer) {
    const auto allowing = [](std::string_view second) {
        return JsonClient{}.ask(
            fmt::format(R"({{"allowMoves": [{{"player": "B", "moves": ["E5"], "untilDepth": 1}},
                                     {{"player": "{}", "moves": ["D4"], "untilDepth": 2}}]}})",
                        second));
    };
    EXPECT_EQ(allowing("b")["field"], "allowMoves");
    EXPECT_TRUE(allowing("b").contains("error"));
    EXPECT_EQ(allowing("W")["moveInfos"][0]["move"], "E5");
}

TEST(KataGoQuery, InitialStonesArePlacedAsMovesAre) {
    const auto board_of = [](std::string_view stones) {
        return query_under("", fmt::format(R"(, "initialStones": [{}])", stones))
            .game_at(0)
            .board();
    };
    for (const char* stones :
         {R"(["W","A1"],["B","A2"],["B","B1"])", R"x(["B","(0,7)"],["B","(1, 8)"],["W","A1"])x"}) {
        const Board board = board_of(stones);
        EXPECT_THAT(board.stones(Color::Black), ElementsAre(Point{0, 1}, Point{1, 0}));
        EXPECT_THAT(board.stones(Color::White), testing::IsEmpty());
    }
}

TEST(KataGoQuery, GivesTheDeviationOfOwnership) {
    const Value result =
        JsonClient{}.ask(R"({"includeOwnershipStdev": true, "includeMovesOwnershipStdev": true})");
    const std::vector<double> deviations = result["ownershipStdev"];
    EXPECT_THAT(deviations, testing::Each(testing::AllOf(testing::Gt(0), testing::Lt(1))));
    EXPECT_EQ(deviations.size(), 81U);
    EXPECT_EQ(result["moveInfos"][0]["ownershipStdev"].size(), 81U);
}

TEST(KataGoQuery, TerminatingFindsOnlyWhatIsMeantInALongQueue) {
    JsonClient client;
    for (int i = 0; i < 300; ++i) {
        client.send(std::to_string(i), R"({"moves": [["B","E5"]], "analyzeTurns": [0, 1]})");
    }
    client.server.take({R"({"id": "t", "action": "terminate", "terminateId": "12"})"});
    EXPECT_THAT(client.finished(), ElementsAre("12", "12"));
    client.server.take({R"({"id": "t", "action": "terminate_all", "turnNumbers": [1]})"});
    EXPECT_EQ(client.finished().size(), 301U);
    client.server.take({R"({"id": "t", "action": "terminate_all"})"});
    EXPECT_EQ(client.finished().size(), 600U);
    EXPECT_FALSE(client.server.step());
}

TEST(KataGoGtp, ValuesAreForTheSideThatTheConfigNames) {
    for (const auto& [viewpoint, is_blacks] :
         {std::pair{"BLACK", true}, {"white", false}, {"SIDETOMOVE", false}}) {
        Client client{fmt::format("gtp -override-config reportAnalysisWinratesAs={}", viewpoint)};
        client.run("boardsize 9; komi 0.5; fixed_handicap 4");
        const std::string kata = client.exchange("kata-analyze w ownership true\n\n");
        EXPECT_EQ(numbers_of("winrate", kata).at(0) > 0.5, is_blacks);
        EXPECT_EQ(numbers_of("scoreLead", kata).at(0) > 0, is_blacks);
        EXPECT_EQ(numbers_of("ownership", kata).at(0) > 0, is_blacks);
        EXPECT_EQ(numbers_of("winrate", client.exchange("lz-analyze w\n\n")).at(0) > 5000,
                  is_blacks);
    }
}

TEST(KataGoGtp, MaxVisitsIsTheRootsTotalAndEveryVisitIsListed) {
    for (const char* flags : {"", "--network none", "--threads 2"}) {
        Client client{fmt::format("--playouts 0 gtp -override-config maxVisits=50 {}", flags)};
        client.run("boardsize 9");
        for (const char* command :
             {"genmove_analyze b", "genmove_analyze w", "search_analyze b", "genmove_analyze b"}) {
            std::vector<double> visits =
                numbers_of("visits", client.ask(fmt::format("kata-{} rootInfo true", command)));
            EXPECT_EQ(visits.back(), 50) << flags;
            visits.pop_back();
            // The visits that a position had before it got its moves belong to none of them.
            EXPECT_NEAR(std::reduce(visits.begin(), visits.end()), 50, *flags == '\0' ? 1 : 20)
                << flags;
        }
    }
}

TEST(KataGoGtp, SetPositionReplacesTheBoard) {
    Client client;
    client.run("play w a1; set_position b D4 w (15,3)");
    EXPECT_EQ(client.run("list_stones w"), "Q16");
    EXPECT_EQ(client.game().to_move(), Color::Black);
    client.expect_refusal("set_position b D4 w D4", "repeated");
    client.expect_refusal("set_position w A1 b A2 b B1", "liberty");
    EXPECT_EQ(client.run("set_position; list_stones b"), "");
}

TEST(KataGoGtp, ASearchNamesAMoveAndPlaysNone) {
    Client client;
    client.run("boardsize 9");
    EXPECT_TRUE(parse_point(client.run("kata-search b")));
    EXPECT_TRUE(parse_point(client.run("kata-search_cancellable b")));
    EXPECT_THAT(client.exchange("kata-search_cancellable b\n\n"), HasSubstr("= cancelled"));
    EXPECT_THAT(client.exchange("kata-search_analyze_cancellable b\n\n"),
                HasSubstr("play cancelled"));
    EXPECT_THAT(client.ask("kata-search_analyze b ownershipStdev true"),
                testing::ContainsRegex("ownershipStdev [0-9. ]+\nplay [A-J]"));
    EXPECT_THAT(client.game().moves(), testing::IsEmpty());
    EXPECT_THAT(client.run("kata-raw-nn all"), testing::ContainsRegex("^symmetry 0.*symmetry 7"));
}

TEST(KataGoGtp, AKoThatTheGuiHasRetakenIsTaken) {
    for (const char* flags : {"gtp", "--tolerant", ""}) {
        Client client{flags};
        client.set_up(R"(
            . X O .
            X O . O
            . X O . )");
        client.run("play b c2");
        EXPECT_EQ(client.ask("play w b2"), *flags == '\0' ? "? illegal move" : "=");
        EXPECT_EQ(client.run("captures w"), *flags == '\0' ? "0" : "1");
    }
}

TEST(Mode, MayComeAfterFlags) {
    const Invocation review =
        parse_command_line(words_of("--threads 1 --quiet --name play review a.sgf"));
    EXPECT_EQ(review.action, Action::Review);
    EXPECT_THAT(review.review.files, ElementsAre("a.sgf"));
    EXPECT_EQ(parse_command_line(words_of("--size=7 play")).action, Action::Play);
    EXPECT_EQ(parse_command_line(words_of("-model gtp analysis")).action, Action::Analyze);
}

}  // namespace
}  // namespace hayago::gtp

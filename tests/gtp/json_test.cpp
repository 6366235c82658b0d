#include <map>
#include <set>

#include <fmt/core.h>

#include "gtp/command_line.hpp"
#include "tests/gtp/client.hpp"
#include "tests/gtp/json_client.hpp"

namespace hayago::gtp {
namespace {

using json::Value;
using testing::ElementsAre;
using testing::HasSubstr;

constexpr std::string_view kEndless = R"({"maxVisits": 1e7, "reportDuringSearchEvery": 0.2})";

/// Black has the top left, and White to move has one stone, at the bottom right.
std::string lopsided(std::string_view viewpoint) {
    return fmt::format(
        R"({{"initialStones": [["B","C7"],["B","E7"],["B","C5"],["B","G7"],["W","G3"]],
             "initialPlayer": "W", "includeOwnership": true, "includeMovesOwnership": true,
             "overrideSettings": {{"reportAnalysisWinratesAs": "{}"}}}})",
        viewpoint);
}

TEST(JsonAnalysis, EveryValueFollowsTheViewpoint) {
    JsonClient client;
    for (const std::string_view viewpoint : {"BLACK", "WHITE", "SIDETOMOVE"}) {
        const Value result = client.ask(lopsided(viewpoint));
        const double sign = viewpoint == "BLACK" ? 1 : -1;
        for (const Value& info : {result["rootInfo"], result["moveInfos"][0]}) {
            EXPECT_GT(sign * (info["winrate"].get<double>() - 0.5), 0.3);
            EXPECT_GT(sign * info["scoreLead"].get<double>(), 5);
        }
        EXPECT_GT(sign * result["ownership"][10].get<double>(), 0.5);
        EXPECT_GT(sign * result["moveInfos"][0]["ownership"][10].get<double>(), 0.5);
    }
}

TEST(JsonAnalysis, EachMoveHasItsOwnOwnership) {
    const Value moves = JsonClient{}.ask(R"({"maxVisits": 60, "includeMovesOwnership": true,
        "allowMoves": [{"player": "B", "moves": ["C7", "G3"], "untilDepth": 1}]})")["moveInfos"];
    ASSERT_EQ(moves.size(), 2U);
    for (const Value& move : moves) {
        EXPECT_EQ(move["ownership"][20] > move["ownership"][60], move["move"] == "C7");
    }
}

TEST(JsonAnalysis, ThePolicyRunsFromTheTopLeftAndMarksWhatIsIllegal) {
    const Value result = JsonClient{}.ask(R"({"boardYSize": 7, "moves": [["B", "B7"]],
        "includePolicy": true, "includePVVisits": true, "analysisPVLen": 1, "maxVisits": 40,
        "avoidMoves": [{"player": "W", "moves": ["E4"], "untilDepth": 1}]})");
    EXPECT_EQ(result["policy"].size(), 64U);
    EXPECT_EQ(result["policy"][1], -1);
    EXPECT_GT(result["policy"][31], 0);  // To be avoided is not to be illegal.
    EXPECT_EQ(result["rootInfo"]["visits"], 40);
    EXPECT_EQ(result["moveInfos"][0]["pv"].size(), 2U);
    EXPECT_EQ(result["moveInfos"][0]["pvVisits"].size(), 2U);
}

TEST(JsonAnalysis, EachTurnGetsOneLastResult) {
    JsonClient client;
    client.send("a", R"({"moves": [["B","E5"],["B","C3"]], "analyzeTurns": [0, 2, 1, 2],
                         "maxVisits": 2})");
    client.work();
    ASSERT_EQ(client.replies.size(), 3U);
    EXPECT_EQ(client.replies[1]["turnNumber"], 2);
    EXPECT_EQ(client.replies[2]["rootInfo"]["currentPlayer"], "W");
}

TEST(JsonAnalysis, AHandicapIsInferredAsKataGoDoes) {
    const auto game = [](const char* fields) {
        Value query = Value::parse(fields);
        query.update({{"id", ""}, {"boardXSize", 9}, {"boardYSize", 9}});
        return json::read_query(query, {}, {}, [](const std::string&) {})
            .game_at(query["moves"].size());
    };
    const Game placed = game(R"({"initialStones": [["B","C3"],["B","G7"]], "moves": []})");
    EXPECT_EQ(placed.handicap_bonus(), 2);
    EXPECT_EQ(placed.to_move(), Color::White);
    EXPECT_EQ(game(R"({"moves": [["B","C3"],["B","G7"],["B","E5"]]})").handicap_bonus(), 3);
    EXPECT_EQ(game(R"({"moves": [["B","C3"],["B","G7"],["W","E5"],["W","A1"]]})").handicap_bonus(),
              0);
    EXPECT_EQ(game(R"({"initialStones": [["W","A1"]], "moves": [["B","C3"],["B","G7"]]})")
                  .handicap_bonus(),
              0);
}

TEST(JsonAnalysis, QueriesGoByPriorityAndThenByAge) {
    JsonClient client;
    for (const auto& [id, priority] : {std::pair{"a", 0}, {"b", -5}, {"c", 7}, {"d", 0}}) {
        client.send(id, fmt::format(R"({{"priority": {}, "maxVisits": 2}})", priority));
    }
    client.work();
    EXPECT_THAT(client.finished(), ElementsAre("c", "a", "d", "b"));
}

TEST(JsonAnalysis, PonderingReportsAndHoldsNobodyUp) {
    JsonClient client{2};
    client.send("ponder", kEndless);
    client.send("lesser", R"({"priority": -100, "maxVisits": 2})");
    client.work(40);
    EXPECT_THAT(client.finished(), ElementsAre("lesser"));
    EXPECT_EQ(client.replies.front()["isDuringSearch"], true);

    client.server.take({R"({"id": "t", "action": "terminate", "terminateId": "ponder"})"});
    EXPECT_EQ(client.replies.end()[-2]["terminateId"], "ponder");
    EXPECT_GT(client.replies.back()["rootInfo"]["visits"], 20);
    EXPECT_FALSE(client.server.step());
}

TEST(JsonAnalysis, AnUrgentQueryPassesAnyNumberOfEndlessOnes) {
    JsonClient client;
    for (int i = 0; i < 6; ++i) client.send("endless", kEndless);
    client.work(30);
    client.send("urgent", R"({"priority": 1, "maxVisits": 2})");
    client.work(10);
    EXPECT_THAT(client.finished(), ElementsAre("urgent"));
    client.server.take({R"({"id": "t", "action": "terminate_all"})"});
    EXPECT_EQ(client.finished().size(), 7U);
    EXPECT_EQ(client.replies.back()["noResults"], true);
}

TEST(JsonAnalysis, TimeEndsASearch) {
    EXPECT_LT(
        JsonClient{}.ask(
            R"({"maxVisits": 1e7, "overrideSettings": {"maxTime": 0.5}})")["rootInfo"]["visits"],
        1e6);
}

TEST(JsonAnalysis, ABadQueryIsNamedAndTheRestGoOn) {
    JsonClient client;
    for (const auto& [field, value] : {std::pair{"boardXSize", "29"},
                                       {"boardYSize", "null"},
                                       {"komi", "\"7\""},
                                       {"rules", "\"house\""},
                                       {"moves", R"([["B","K1"]])"},
                                       {"moves", "[[]]"},
                                       {"analyzeTurns", "[1]"},
                                       {"maxVisits", "0"},
                                       {"initialStones", R"([["B","K1"]])"},
                                       {"includePolicy", "1"},
                                       {"avoidMoves", "[{}]"},
                                       {"action", "\"dance\""}}) {
        const Value reply = client.ask(fmt::format(R"({{"{}": {}}})", field, value));
        EXPECT_EQ(reply["id"], "asked");
        EXPECT_EQ(reply["field"], field);
        EXPECT_TRUE(reply.contains("error")) << field;
    }
    EXPECT_EQ(client.ask(R"({"moves": [["B","D4"],["W","D4"]]})")["error"], "Illegal move 1: D4");
    for (const char* line : {"{", "[]", "{\"id\": 1}", "\xFF", "1e999"}) {
        client.server.take({line});
        EXPECT_TRUE(client.replies.back().contains("error")) << line;
    }
    EXPECT_TRUE(client.ask(R"({"colour": "red"})").contains("rootInfo"));
    EXPECT_EQ(client.replies.end()[-2]["field"], "colour");
}

TEST(JsonAnalysis, InputPastALimitIsRefusedByItsId) {
    JsonClient client;
    const auto expect_refused = [&](std::string_view id) {
        EXPECT_EQ(client.replies.back()["id"], id);
        EXPECT_THAT(client.replies.back().value("error", ""), HasSubstr("limit"));
    };
    client.server.take(
        {R"({"id": "deep", "x": )" + std::string(50'000, '[') + std::string(50'000, ']') + '}'});
    expect_refused("deep");
    client.server.take({.text = R"({"id": "long", "moves": [)", .is_too_long = true});
    expect_refused("long");

    Value game{{"moves", std::vector(5000, std::array{"B", "pass"})}};
    for (int turn = 0; turn < 5000; ++turn) game["analyzeTurns"].push_back(turn);
    for (std::size_t i = 0; i <= json::kMaxWaitingTurns / 5000; ++i) {
        client.send(std::to_string(i), game.dump());
    }
    EXPECT_EQ(client.replies.size(), 3U);
    expect_refused("20");
}

TEST(KataGoCommandLine, ItsFilesNeedNotExistAndItsLimitsCount) {
    const ScratchFolder folder;
    const std::string config =
        folder.write("a.cfg",
                     "\xEF\xBB\xBFmaxVisits = 50 # few\r\n# maxTime = "
                     "1\r\nnnMaxBatchSize=8\r\nreportAnalysisWinratesAs=WHITE");
    const Invocation given =
        parse_command_line({"analysis", "-model", "gone", "-override-config", "maxPlayouts=7, a=b",
                            "-config", config, "--threads", "3"});
    EXPECT_EQ(given.action, Action::Analyze);
    EXPECT_EQ(given.options.katago.max_visits, 50);
    EXPECT_EQ(given.options.katago.max_playouts, 7);
    EXPECT_EQ(given.options.katago.viewpoint, Color::White);
    EXPECT_EQ(given.options.player.settings.threads, 3);
    EXPECT_EQ(parse_command_line({"gtp", "-config", "gone"}).action, Action::Serve);
    EXPECT_THROW(static_cast<void>(parse_command_line({"gtp", "-model"})), Failure);
}

TEST(KataGoCommands, RulesGoAndComeAsNamesOrObjects) {
    Client client;
    EXPECT_EQ(client.run("name"), "hayago");
    client.run("boardsize 9; play b e5; kata-set-rules new zealand");
    EXPECT_EQ(client.game().rules(), Rules::new_zealand());
    for (const std::string name : {"japanese", "tromp-taylor", "chinese-ogs", "nz"}) {
        const std::string object = client.run("kgs-rules " + name + "; kata-get-rules");
        client.run("kgs-rules aga; kata-set-rules " + object);
        EXPECT_EQ(client.game().rules(), Rules::named(name));
    }
    EXPECT_EQ(client.run("list_stones b"), "E5");
    client.expect_refusal(R"(kata-set-rules {"ko": "MAYBE"})", "SIMPLE");
    client.run("kata-set-rules stone_scoring");
    EXPECT_EQ(client.game().rules(), Rules::stone_scoring());
    EXPECT_EQ(client.notes, "");
}

TEST(KataGoCommands, ParametersSetTheLimits) {
    Client client;
    EXPECT_EQ(client.run("kata-set-param maxVisits 9; kata-get-param maxVisits"), "9");
    client.run(
        "kata-set-param maxPlayouts 1125899906842624; kata-set-param analysisWideRootNoise 0.04");
    EXPECT_EQ(client.session.options().player.limit, (Limit{.total_visits = 9}));
    client.expect_refusal("kata-set-param colour 1", "maxVisits");
    EXPECT_THAT(
        client.run(
            "kata-genmove_analyze b; undo; clear_cache; kata-genmove_analyze b rootInfo true"),
        HasSubstr("rootInfo visits 9 "));
}

TEST(KataGoCommands, TheRawNetworkIsGivenForWhite) {
    const std::vector<std::string> lines =
        lines_of(Client{}.run("boardsize 9; play b c7; play b g7; play b c3; kata-raw-nn 3"));
    ASSERT_EQ(lines.size(), 25U);
    EXPECT_EQ(lines[0], "symmetry 3");
    EXPECT_THAT(lines[3], testing::StartsWith("whiteLead -"));
    EXPECT_EQ(words_of(lines[7]).at(2), "NAN");
    EXPECT_LT(std::stod(words_of(lines[18]).at(2)), -0.5);
}

/// A client's arguments, and then what it sent.
std::vector<std::string> transcript(std::string_view name) {
    return lines_of(read_file(fmt::format(HAYAGO_TRANSCRIPTS "/{}.txt", name)));
}

void expect_all_that_clients_read(const Value& query, const Value& result) {
    const auto area =
        query["boardXSize"].get<std::size_t>() * query["boardYSize"].get<std::size_t>();
    const auto length = [&](const char* wish, std::size_t full) {
        return query.value(wish, false) ? full : 0;
    };
    EXPECT_EQ(result.value("ownership", Value{}).size(), length("includeOwnership", area));
    EXPECT_EQ(result.value("policy", Value{}).size(), length("includePolicy", area + 1));
    EXPECT_GT(result.at("rootInfo").at("visits"), 0);
    EXPECT_FALSE(result.at("moveInfos").empty());
    for (const Value& move : result.at("moveInfos")) {
        for (const char* key : {"winrate", "lcb", "prior", "scoreLead", "scoreStdev"}) {
            EXPECT_TRUE(move.at(key).is_number_float()) << key;
        }
        EXPECT_EQ(move.at("pv").at(0), move.at("move"));
        const Value owners = move.value("ownership", Value{});
        EXPECT_EQ(owners.size(), length("includeMovesOwnership", area));
        for (const Value& owner : owners) EXPECT_THAT(owner.dump(), HasSubstr("."));
    }
}

TEST(ClientTranscripts, EachJsonQueryIsAnsweredInFull) {
    for (const std::string_view name : {"katrain", "ogatak", "lizzieyzy-flash"}) {
        const std::vector<std::string> lines = transcript(name);
        EXPECT_EQ(parse_command_line(words_of(lines.at(0))).action, Action::Analyze);
        JsonClient client;
        std::map<std::string, Value> sent;
        for (const std::string& line : std::span{lines}.subspan(1)) {
            sent[Value::parse(line)["id"]] = Value::parse(line);
            client.server.take({line});
            client.work(10);
        }
        client.work();
        std::set<std::string> answered;
        for (const Value& reply : client.replies) {
            SCOPED_TRACE(reply["id"]);
            const Value& query = sent.at(reply["id"]);
            EXPECT_EQ(reply.contains("error"), reply["id"] == "test_bs29");
            if (reply.contains("warning")) {
                EXPECT_THAT(reply["warning"].get<std::string>(), HasSubstr("playoutDoubling"));
                continue;
            }
            if (reply.contains("isDuringSearch")) expect_all_that_clients_read(query, reply);
            if (reply.value("isDuringSearch", false)) continue;
            EXPECT_TRUE(answered.insert(reply["id"]).second);
        }
        EXPECT_EQ(answered.size(), sent.size()) << name;
    }
}

TEST(ClientTranscripts, LizzieYzyGetsScoresAndOwnership) {
    for (const std::string_view name : {"lizzieyzy", "lizzieyzy-estimate"}) {
        const std::vector<std::string> lines = transcript(name);
        Client client{"--name " + parse_command_line(words_of(lines.at(0))).options.name};
        for (const std::string& line : std::span{lines}.subspan(1)) {
            if (!line.starts_with("kata-analyze")) {
                client.run(line);
                continue;
            }
            client.send_after(Seconds{0.2}, "stop\n");
            EXPECT_THAT(client.exchange(line + '\n'),
                        testing::ContainsRegex(line.ends_with("movesOwnership true")
                                                   ? "scoreMean .* scoreStdev .* pv .* pvVisits .* "
                                                     "movesOwnership .* ownership "
                                                   : "scoreMean .* pv .* pvVisits "));
        }
        EXPECT_EQ(client.run("name"), "KataGo");
    }
}

}  // namespace
}  // namespace hayago::gtp

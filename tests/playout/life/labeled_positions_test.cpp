// The judge against public final positions, which are not in the repository.

#include <gtest/gtest.h>

#include <algorithm>
#include <fstream>
#include <string>
#include <vector>

#include <nlohmann/json.hpp>

#include "playout/life/status.hpp"
#include "tests/support/shared_data.hpp"

namespace hayago::playout {
namespace {

/// Owners are rows like the board's, with `?` where any verdict will do.
bool is_dead_list_right(const nlohmann::json& position) {
    std::string rows;
    for (const auto& row : position.at("board")) rows.append(row.get<std::string>()).append("\n");
    const Game game{Board::from_diagram(rows), Color::Black};
    const auto owners = position.at("owner").get<std::vector<std::string>>();

    return std::ranges::all_of(judge(game, {}).chains, [&](const JudgedChain& judged) {
        const char captor = judged.chain.color == Color::Black ? 'O' : 'X';
        return std::ranges::all_of(judged.chain.stones, [&](Point stone) {
            const char owner = owners.at(game.size().height - 1 - stone.row).at(stone.col);
            return owner == '?' || (owner == captor) == (judged.status == Status::Dead);
        });
    });
}

struct Exam {
    int positions = 0;
    std::vector<std::string> misjudged;

    void sit(const std::filesystem::path& path) {
        std::ifstream file{path};
        for (std::string line; std::getline(file, line); ++positions) {
            const nlohmann::json position = nlohmann::json::parse(line);
            if (!is_dead_list_right(position)) misjudged.push_back(position.at("id"));
        }
    }
};

TEST(SlowStatus, NearlyEveryDeadListIsRightInHardPositions) {
    const auto folder = shared_data("scoring");
    if (folder.empty()) GTEST_SKIP() << kNoSharedData;
    Exam exam;
    exam.sit(folder / "ogs-labelled.jsonl");
    EXPECT_EQ(exam.positions, 42);
    EXPECT_LE(exam.misjudged.size(), 2U) << testing::PrintToString(exam.misjudged);
    RecordProperty("misjudged", testing::PrintToString(exam.misjudged));
}

TEST(SlowStatus, NearlyEveryDeadListIsRightInOrdinaryGames) {
    const auto folder = shared_data("scoring");
    if (folder.empty()) GTEST_SKIP() << kNoSharedData;
    Exam exam;
    exam.sit(folder / "goquest-9x9.jsonl");
    exam.sit(folder / "pro-19x19.jsonl");
    EXPECT_EQ(exam.positions, 212);
    EXPECT_LE(exam.misjudged.size(), 2U) << testing::PrintToString(exam.misjudged);
    RecordProperty("misjudged", testing::PrintToString(exam.misjudged));
}

}  // namespace
}  // namespace hayago::playout

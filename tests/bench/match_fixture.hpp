#pragma once

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <string>

#include <gmock/gmock.h>

#include "bench/match/match.hpp"

namespace hayago::match {

/// The command line of a scripted engine; mock_engine.sh explains the script.
inline std::string mock(const std::string& script) { return "sh '" MOCK_ENGINE "' " + script; }

/// Matches a function that throws an error with `text` in its message.
inline auto fails_with(const std::string& text) {
    return ::testing::ThrowsMessage<std::exception>(::testing::HasSubstr(text));
}

/// A match of one game with no opening, in a temporary folder.
class MatchFixture : public ::testing::Test {
protected:
    MatchFixture() {
        std::string name = std::filesystem::temp_directory_path() / "hayago match XXXXXX";
        if (::mkdtemp(name.data()) == nullptr) throw std::runtime_error{"cannot make " + name};
        plan_.folder = name;
        plan_.games = 1;
    }
    ~MatchFixture() override { std::filesystem::remove_all(plan_.folder); }

    Results run(const ShowProgress& show_progress = [](int, int, const Results&) {}) {
        stop_ = false;
        return run_match(setup_, plan_, stop_, show_progress, [](const std::string&) {});
    }

    /// Plays the match between two mocks and returns game 1, in which the first is Black.
    Outcome play(const std::string& first, const std::string& second) {
        setup_.commands = {mock(first), mock(second)};
        return run().games.at(1);
    }

    [[nodiscard]] std::string contents(const std::string& file) const {
        std::ostringstream text;
        text << std::ifstream{plan_.folder / file}.rdbuf();
        return text.str();
    }

    /// How often the mocks on one side have been sent `command`.
    [[nodiscard]] int times_sent(Side side, const std::string& command) const {
        std::istringstream lines{contents(to_string(side) + ".stderr")};
        int times = 0;
        for (std::string line; std::getline(lines, line);) times += line == command ? 1 : 0;
        return times;
    }

    match::Setup setup_{.commands = {mock("B+1.5"), mock("B+1.5")}};
    Plan plan_;
    StopFlag stop_;
};

}  // namespace hayago::match

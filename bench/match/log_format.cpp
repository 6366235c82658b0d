#include "bench/match/log_format.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace hayago::match {
namespace {

using Json = nlohmann::ordered_json;

constexpr const char* kFormatName = "hayago-match";
constexpr int kFormatVersion = 1;  // New fields keep the version; a change of meaning does not.

Json number_or_null(std::optional<double> number) { return number ? Json(*number) : Json(); }

std::optional<double> optional_number(const Json& json) {
    if (json.is_null()) return std::nullopt;
    return json.get<double>();
}

Json setup_json(const Setup& setup) {
    return {{"first", setup.commands.first},
            {"second", setup.commands.second},
            {"arbiter", setup.arbiter},
            {"size", setup.size},
            {"rules", setup.rules},
            {"komi", setup.komi},
            {"handicap", setup.handicap},
            {"first_plays", setup.first_plays ? to_string(*setup.first_plays) : "both"},
            {"opening_moves", setup.opening_moves},
            {"seed", setup.seed},
            {"max_moves", setup.max_moves},
            {"count_at_first_pass", setup.count_at_first_pass},
            {"time", setup.time ? Json(spell(*setup.time)) : Json()},
            {"equalize", setup.equalize},
            {"limit", setup.limit ? Json(*setup.limit) : Json()}};
}

double rounded(double seconds) { return std::round(seconds * 1000) / 1000; }

Json effort_json(const Effort& effort) {
    return {
        {"name", effort.name},
        {"moves", effort.moves},
        {"cpu_seconds", rounded(effort.cpu_seconds)},
        {"count", number_or_null(effort.count)},
        {"clock_seconds", effort.clock_seconds ? Json(rounded(*effort.clock_seconds)) : Json()}};
}

Effort parse_effort(const Json& json) {
    return {.name = json.at("name").get<std::string>(),
            .moves = json.at("moves").get<int>(),
            .cpu_seconds = json.at("cpu_seconds").get<double>(),
            .count = optional_number(json.at("count")),
            .clock_seconds = optional_number(json.value("clock_seconds", Json()))};
}

std::optional<TimeControl> parse_time(const Json& json) {
    if (json.is_null()) return std::nullopt;
    if (const auto control = parse_time_control(json.get<std::string>())) return control;
    throw std::runtime_error{"unknown time " + json.dump()};
}

Ending parse_ending(const std::string& name) {
    const auto* const found = std::ranges::find(kEndingNames, name);
    if (found == kEndingNames.end()) throw std::runtime_error{"unknown ending " + name};
    return static_cast<Ending>(found - kEndingNames.begin());
}

}  // namespace

std::string header_line(const Setup& setup) {
    return Json{{"format", kFormatName}, {"version", kFormatVersion}, {"setup", setup_json(setup)}}
        .dump();
}

std::string game_line(const Outcome& outcome, const Setup& setup) {
    return Json{{"game", outcome.game},
                {"black", to_string(setup.side_of(Color::Black, outcome.game))},
                {"result", outcome.result},
                {"first_points", number_or_null(outcome.first_points)},
                {"ending", std::string{name_of(outcome.ending)}},
                {"remark", outcome.remark},
                {"first", effort_json(outcome.efforts.first)},
                {"second", effort_json(outcome.efforts.second)},
                {"arbiter_count", number_or_null(outcome.arbiter_count)},
                {"first_pass_count", number_or_null(outcome.first_pass_count)},
                {"moves", outcome.moves}}
        .dump();
}

Setup parse_header_line(const std::string& line) {
    const Json header = Json::parse(line, nullptr, /*allow_exceptions=*/false);
    if (!header.is_object() || header.value("format", "") != kFormatName) {
        throw std::runtime_error{"this is not a match log"};
    }
    if (const int version = header.at("version").get<int>(); version != kFormatVersion) {
        throw std::runtime_error{fmt::format("the log has version {}, and this program reads {}",
                                             version, kFormatVersion)};
    }
    const Json& json = header.at("setup");
    const Json limit = json.value("limit", Json());
    return {.commands = {json.at("first").get<std::string>(), json.at("second").get<std::string>()},
            .arbiter = json.at("arbiter").get<std::string>(),
            .size = json.at("size").get<int>(),
            .rules = json.at("rules").get<std::string>(),
            .komi = json.at("komi").get<double>(),
            .handicap = json.at("handicap").get<int>(),
            .first_plays = parse_color(json.at("first_plays").get<std::string>()),
            .opening_moves = json.at("opening_moves").get<int>(),
            .seed = json.at("seed").get<std::uint64_t>(),
            .max_moves = json.at("max_moves").get<int>(),
            .count_at_first_pass = json.at("count_at_first_pass").get<bool>(),
            .time = parse_time(json.value("time", Json())),
            .equalize = json.value("equalize", false),
            .limit = limit.is_null() ? std::nullopt : std::optional{limit.get<int>()}};
}

Outcome parse_game_line(const std::string& line) {
    const Json json = Json::parse(line);
    Outcome outcome{.game = json.at("game").get<int>(),
                    .ending = parse_ending(json.at("ending").get<std::string>()),
                    .result = json.at("result").get<std::string>(),
                    .first_points = optional_number(json.at("first_points")),
                    .remark = json.at("remark").get<std::string>(),
                    .moves = json.at("moves").get<std::string>(),
                    .efforts = {parse_effort(json.at("first")), parse_effort(json.at("second"))},
                    .arbiter_count = optional_number(json.at("arbiter_count")),
                    .first_pass_count = optional_number(json.at("first_pass_count"))};
    if (outcome.game < 1) throw std::runtime_error{"games are numbered from 1"};
    if (const double points = outcome.first_points.value_or(0); points < 0 || points > 1) {
        throw std::runtime_error{"first_points is not between 0 and 1"};
    }
    return outcome;
}

std::optional<std::string> difference(const Setup& found, const Setup& expected) {
    const Json found_json = setup_json(found);
    const Json expected_json = setup_json(expected);
    for (const auto& setting : found_json.items()) {
        const Json& wanted = expected_json.at(setting.key());
        if (setting.value() == wanted) continue;
        return fmt::format("{} is {}, not {}", setting.key(), setting.value().dump(),
                           wanted.dump());
    }
    return std::nullopt;
}

}  // namespace hayago::match

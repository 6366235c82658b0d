#include "gtp/katago_flags.hpp"

#include <algorithm>
#include <array>
#include <filesystem>
#include <fstream>
#include <utility>

#include <fmt/core.h>

#include "gtp/json/query.hpp"
#include "gtp/protocol/words.hpp"

namespace hayago::gtp {
namespace {

constexpr std::array<std::string_view, 6> kFlagsWithValues{
    "-model",           "-human-model",      "-config",
    "-override-config", "-override-version", "-analysis-threads"};

/// Of its hundreds of settings, the rest tune a search and a network that are not ours.
void apply_setting(std::string_view setting, Options& options, KataGoChoices& choices) {
    const std::size_t equals = setting.find('=');
    if (equals == std::string_view::npos) return;
    const std::string_view name = trim(setting.substr(0, equals));
    const std::string_view value = trim(setting.substr(equals + 1));
    if (value.empty()) return;
    at_place(name, [&] {
        if (name == "reportAnalysisWinratesAs") choices.viewpoint = json::parse_viewpoint(value);
        set_katago_limit(options.player.limit, name, value);
    });
}

void apply_katago_config(const std::filesystem::path& path, Options& options,
                         KataGoChoices& choices) {
    std::error_code ignored;
    if (!std::filesystem::is_regular_file(path, ignored)) return;
    std::string text(std::size_t{1} << 20U, '\0');
    std::ifstream file{path, std::ios::binary};
    text.resize(static_cast<std::size_t>(file.read(text.data(), std::ssize(text)).gcount()));
    std::ranges::replace(text, '\r', '\n');
    at_place(path.string(), [&] {
        for (const std::string_view line : split(without_byte_order_mark(text), '\n')) {
            apply_setting(line.substr(0, line.find('#')), options, choices);
        }
    });
}

}  // namespace

KataGoChoices take_katago_flags(std::vector<std::string>& arguments, Options& options) {
    KataGoChoices choices;
    std::vector<std::string> ours;
    std::string overrides;
    for (auto flag = arguments.begin(); flag != arguments.end(); ++flag) {
        if (*flag == "-quit-without-waiting") {
            choices.quits_without_waiting = true;
        } else if (std::ranges::count(kFlagsWithValues, *flag) == 0) {
            ours.push_back(*flag);
        } else if (flag + 1 == arguments.end()) {
            throw Failure{fmt::format("{} lacks a value", *flag)};
        } else {
            const std::string& name = *flag++;
            if (name == "-config") apply_katago_config(*flag, options, choices);
            if (name == "-override-config") overrides.append(*flag).append(",");
            if (name == "-override-version") options.version = *flag;
        }
    }
    for (const std::string_view setting : split(overrides, ',')) {
        apply_setting(setting, options, choices);
    }
    arguments = std::move(ours);
    return choices;
}

}  // namespace hayago::gtp

#include "gtp/katago_flags.hpp"

#include <algorithm>
#include <array>
#include <filesystem>
#include <fstream>
#include <iomanip>
#include <map>
#include <set>
#include <sstream>
#include <utility>

#include <fmt/format.h>

#include "engine/sgf/converter.hpp"
#include "gtp/protocol/words.hpp"

namespace hayago::gtp {
namespace {

namespace fs = std::filesystem;

constexpr std::array<std::string_view, 6> kFlagsWithValues{
    "-model",           "-human-model",      "-config",
    "-override-config", "-override-version", "-analysis-threads"};

constexpr std::size_t kMostConfigBytes = std::size_t{1} << 20U;
constexpr std::size_t kMostConfigFiles = 100;

/// In double quotes, with backslashes for escapes, or up to a comment.
std::string value_in(std::string_view text) {
    text = trim(text);
    if (!text.starts_with('"')) return std::string{unquoted(trim(text.substr(0, text.find('#'))))};
    std::string value;
    std::istringstream{std::string{text}} >> std::quoted(value);
    return value;
}

/// The commas inside an object of rules do not end a setting.
std::vector<std::string> overrides_in(std::string_view text) {
    std::vector<std::string> pieces(1);
    int depth = 0;
    for (const char c : text) {
        depth += int{c == '{'} - int{c == '}'};
        if (c == ',' && depth <= 0) {
            pieces.emplace_back();
        } else {
            pieces.back() += c;
        }
    }
    return pieces;
}

/// Settings by name, as KataGo gathers them: the later of two counts.
class Config {
public:
    explicit Config(std::vector<std::string>& notes) : notes_{notes} {}

    /// Some clients insist on a config, and their users are told to choose any file.
    void read(const fs::path& path) {
        std::error_code ignored;
        if (!fs::is_regular_file(path, ignored)) return note(path, "there is no such file");
        if (!open_files_.insert(fs::canonical(path)).second || ++files_read_ > kMostConfigFiles) {
            throw Failure{fmt::format("{}: it includes itself", path.string())};
        }
        std::string text(kMostConfigBytes + 1, '\0');
        std::ifstream file{path, std::ios::binary};
        if (!file) throw Failure{fmt::format("{}: it cannot be read", path.string())};
        text.resize(static_cast<std::size_t>(file.read(text.data(), std::ssize(text)).gcount()));
        const bool is_too_long = text.size() > kMostConfigBytes;
        if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) {
            text = sgf::Converter{"UTF-16", "UTF-8"}.finish(text);
        }
        if (is_too_long || text.find('\0') != std::string::npos) {
            note(path, "it is not text of under 1 MiB, so it is not read");
        } else {
            std::ranges::replace(text, '\r', '\n');
            read_lines(without_byte_order_mark(text), path);
        }
        open_files_.erase(fs::canonical(path));
    }

    /// An empty value takes a setting away.
    void override_with(std::string_view text) {
        for (const std::string& piece : overrides_in(text)) {
            if (trim(piece).empty()) continue;
            const std::size_t equals = piece.find('=');
            if (equals == std::string::npos) {
                notes_.push_back(
                    fmt::format("-override-config: {} is not a setting", quote(piece)));
                continue;
            }
            set(trim(std::string_view{piece}.substr(0, equals)), value_in(piece.substr(equals + 1)),
                "-override-config");
        }
    }

    [[nodiscard]] json::KataGoSettings settings() const {
        json::KataGoSettings settings;
        std::vector<std::string> ignored;
        for (const auto& entry : entries_) {
            at_place(fmt::format("{}: {}", entry.second.place, entry.first), [&] {
                if (settings.set(entry.first, entry.second.value) != json::Fate::Ignored) return;
                ignored.push_back(quote(entry.first));
            });
        }
        if (!ignored.empty()) {
            notes_.push_back(fmt::format("these settings of KataGo's are not obeyed: {}",
                                         fmt::join(ignored, ", ")));
        }
        return settings;
    }

private:
    struct Entry {
        std::string value;
        std::string place;
    };

    void note(const fs::path& path, std::string_view text) const {
        notes_.push_back(fmt::format("{}: {}", path.string(), text));
    }

    void read_lines(std::string_view text, const fs::path& path) {
        constexpr std::string_view kInclude = "@include";
        bool has_complained = false;
        for (std::string_view line : split(text, '\n')) {
            line = trim(line);
            const std::size_t equals = line.find_first_of("=#");
            if (line.starts_with(kInclude)) {
                line.remove_prefix(
                    std::min(line.find_first_not_of(" \t=", kInclude.size()), line.size()));
                const fs::path included =
                    path.parent_path() / typed_path(unquoted(trim(line.substr(0, line.find('#')))));
                if (!fs::is_regular_file(included)) {
                    throw Failure{fmt::format("{}: there is no file {} to include", path.string(),
                                              included.string())};
                }
                read(included);
            } else if (equals != std::string_view::npos && line[equals] == '=') {
                set(trim(line.substr(0, equals)), value_in(line.substr(equals + 1)), path.string());
            } else if (!line.empty() && equals != 0 && !std::exchange(has_complained, true)) {
                note(path, fmt::format("{} is not a setting", quote(line)));
            }
        }
    }

    void set(std::string_view name, std::string value, std::string place) {
        if (name == "numSearchThreadsPerAnalysisThread") name = "numSearchThreads";
        if (json::is_part_of_rules(name)) entries_.erase("rules");
        if (name == "rules") {
            std::erase_if(entries_,
                          [](const auto& entry) { return json::is_part_of_rules(entry.first); });
        }
        entries_.erase(std::string{name});
        if (!value.empty()) entries_[std::string{name}] = {std::move(value), std::move(place)};
    }

    std::vector<std::string>& notes_;
    std::map<std::string, Entry> entries_;
    std::set<fs::path> open_files_;
    std::size_t files_read_ = 0;
};

}  // namespace

bool is_katago_flag_with_value(std::string_view argument) {
    return std::ranges::count(kFlagsWithValues, argument) > 0;
}

KataGoChoices take_katago_flags(std::vector<std::string>& arguments, Options& options) {
    KataGoChoices choices;
    Config config{choices.notes};
    std::vector<std::string> ours;
    std::vector<std::string> overrides;
    for (auto flag = arguments.begin(); flag != arguments.end(); ++flag) {
        if (*flag == "-quit-without-waiting") {
            choices.quits_without_waiting = true;
        } else if (!is_katago_flag_with_value(*flag)) {
            ours.push_back(*flag);
        } else if (flag + 1 == arguments.end()) {
            throw Failure{fmt::format("{} lacks a value", *flag)};
        } else {
            const std::string& name = *flag++;
            if (name == "-model") choices.model = *flag;
            if (name == "-human-model") choices.human_model = *flag;
            if (name == "-config") config.read(*flag);
            if (name == "-override-config") overrides.push_back(*flag);
            if (name == "-analysis-threads") overrides.push_back("numAnalysisThreads=" + *flag);
            if (name == "-override-version") options.version = *flag;
        }
    }
    for (const std::string& text : overrides) config.override_with(text);
    options.katago = config.settings();
    arguments = std::move(ours);
    return choices;
}

void load_katago_models(KataGoChoices& choices, Options& options) {
    Settings& settings = options.player.settings;
    if (!choices.model.empty() && !options.network_was_named && settings.use_network) {
        try {
            settings.network = options.load_network(choices.model);
        } catch (const std::runtime_error& error) {
            choices.notes.push_back(
                fmt::format("-model: {}. The built-in network plays instead", error.what()));
        }
    }
    if (!choices.human_model.empty()) {
        try {
            auto network = options.load_network(choices.human_model);
            if (!as_katago(*network).value_or(KataGoNetwork{}).imitates_people) {
                throw Failure{fmt::format("{} imitates nobody", choices.human_model.string())};
            }
            settings.human_network = std::move(network);
        } catch (const std::runtime_error& error) {
            choices.notes.push_back(
                fmt::format("-human-model: {}. Our own ranks stand in for it", error.what()));
        }
    }
    if (options.katago.advantage != 0 && !settings.katago_network()) {
        choices.notes.emplace_back(json::kAdvantageIsUnused);
    }
}

}  // namespace hayago::gtp

#include "gtp/commands/options.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <random>
#include <vector>

#include <fmt/format.h>

#include "gtp/protocol/system.hpp"
#include "gtp/protocol/words.hpp"

namespace hayago::gtp {
namespace {

using Text = std::string_view;

constexpr double kDay = 24 * 60 * 60;
constexpr std::int64_t kMostVisits = 1'000'000'000;

std::string switch_text(bool is_on) { return is_on ? "1" : "0"; }

std::string seconds_text(Seconds time) { return fmt::format("{}", time.count()); }

std::optional<std::int64_t> count_or_off(Text value) {
    const std::int64_t count = integer_in(value, 0, kMostVisits);
    return count > 0 ? std::optional{count} : std::nullopt;
}

void set_network(Options& options, Text value) {
    Settings& settings = options.player.settings;
    settings.network.reset();
    if (!is_network_word(value)) settings.network = options.load_network(value);
    settings.use_network = lower_case(value) != "none";
    options.network_was_named = true;
}

/// The network was trained on the usual playouts and patterns, so it goes with others only by name.
void leave_out_usual_network(Options& options) {
    if (!options.network_was_named) options.player.settings.use_network = false;
}

void set_weights(Options& options, Text value) {
    options.player.settings.weights = load_weights(value);
    leave_out_usual_network(options);
}

void set_level(Options& options, Text value) {
    options.player.conduct.level =
        static_cast<int>(integer_in(value, kWeakestLevel, kStrongestLevel));
    options.player.conduct.rank.reset();
    options.strength_was_named = true;
}

void set_rank(Options& options, Text value) {
    const std::optional<Rank> rank = Rank::parse(value);
    if (!rank && lower_case(value) != "none") {
        throw bad_value("a rank from 25k to 5d, or none", value);
    }
    options.player.conduct.rank = rank;
    options.strength_was_named = true;
}

void set_seed(Options& options, Text value) {
    const char* const end = value.data() + value.size();
    const auto [stop, error] = std::from_chars(value.data(), end, options.player.settings.seed);
    if (error != std::errc{} || stop != end) throw bad_value("an unsigned 64-bit number", value);
}

void set_policy(Options& options, Text value) {
    for (const Policy policy : kPolicies) {
        if (to_string(policy) != lower_case(value)) continue;
        options.player.settings.policy = policy;
        leave_out_usual_network(options);
        return;
    }
    throw bad_value("uniform or learned", value);
}

void set_kernel(Options& options, Text value) {
    std::vector<Text> names;
    for (const KernelName kernel : available_kernels()) {
        names.push_back(to_string(kernel));
        if (names.back() == lower_case(value)) {
            options.player.settings.kernel = kernel;
            return;
        }
    }
    throw bad_value(fmt::format("a kernel that this processor runs ({})", fmt::join(names, ", ")),
                    value);
}

void set_name(Options& options, Text value) {
    const auto is_control = [](unsigned char byte) { return byte < ' '; };
    if (trim(value).empty() || std::ranges::any_of(value, is_control)) {
        throw bad_value("one line of text", value);
    }
    options.name = value;
}

void set_tuning(Options& options, Text value) {
    const std::size_t equals = value.find('=');
    if (equals == Text::npos) throw bad_value("NAME=VALUE", value);
    set_tunable(options.player.settings, trim(value.substr(0, equals)),
                trim(value.substr(equals + 1)));
}

constexpr std::array kOptions{
    Option{"seconds", "S", "Time per move when the client sets no clock (default: up to 6)",
           [](Options& o, Text v) {
               o.player.pace.per_move = Seconds{number_in(v, 0.001, kDay)};
               o.player.pace.flexible_time = o.player.pace.flexible_visits;
               o.seconds_were_named = true;
           },
           [](const Options& o) { return seconds_text(o.player.pace.per_move); }},
    Option{"playouts", "N", "Exactly N new playouts per move, unless a clock runs short (0 is off)",
           [](Options& o, Text v) { o.player.limit.playouts = count_or_off(v); },
           [](const Options& o) { return std::to_string(o.player.limit.playouts.value_or(0)); }},
    Option{"visits", "N", "The same for evaluations, each of one playout or more",
           [](Options& o, Text v) {
               o.player.limit.visits = count_or_off(v);
               o.player.limit.total_visits.reset();
           },
           [](const Options& o) { return std::to_string(o.player.limit.visits.value_or(0)); }},
    Option{"flexible", "", "Spend --visits or --seconds unevenly: more where the choice is unclear",
           [](Options& o, Text v) {
               o.player.pace.flexible_time = o.player.pace.flexible_visits = on_or_off(v);
           }},
    Option{"level", "N", "From 1, for a beginner, to 10, full strength (the default)", set_level,
           [](const Options& o) { return std::to_string(o.player.conduct.level); }},
    Option{"rank", "RANK", "Play like a person of that rank, from 25k to 5d, in place of a level",
           set_rank,
           [](const Options& o) {
               return o.player.conduct.rank ? to_string(*o.player.conduct.rank) : "none";
           }},
    Option{"max-seconds", "S", "The longest move under a clock (default 60)",
           [](Options& o, Text v) { o.player.pace.longest = Seconds{number_in(v, 0.001, kDay)}; },
           [](const Options& o) { return seconds_text(o.player.pace.longest); }},
    Option{"lag", "S", "Time that each move may lose on its way to the clock (default 0.15)",
           [](Options& o, Text v) { o.player.pace.lag = Seconds{number_in(v, 0, 60)}; },
           [](const Options& o) { return seconds_text(o.player.pace.lag); }},
    Option{"threads", "N", "Search threads (default: the cores this process may use)",
           [](Options& o, Text v) {
               o.player.settings.threads = static_cast<int>(integer_in(v, 1, 1024));
           },
           [](const Options& o) { return std::to_string(o.player.settings.threads); }},
    Option{"memory", "MIB", "Cap on the tree, which is touched only as needed (default 1024)",
           [](Options& o, Text v) {
               o.player.settings.memory_mib = static_cast<std::size_t>(integer_in(v, 1, 1 << 20));
           }},
    Option{"seed", "N", "With one thread and --playouts, the same moves every time", set_seed},
    Option{"rules", "NAME", "chinese (default), japanese, korean, aga, new_zealand or tromp_taylor",
           [](Options& o, Text v) {
               o.rules = rules_named(v);
               o.rules_were_named = true;
           },
           [](const Options& o) { return std::string{o.rules.name()}; },
           "chinese/japanese/korean/aga/new_zealand/tromp_taylor"},
    Option{"ponder", "", "Think on the opponent's time",
           [](Options& o, Text v) { o.ponder = on_or_off(v); },
           [](const Options& o) { return switch_text(o.ponder); }},
    Option{"tolerant", "",
           "For servers that do not name their rules: accept suicide, and a ko retaken at once",
           [](Options& o, Text v) { o.tolerant = on_or_off(v); }},
    Option{"capture-dead", "", "Capture every dead stone before passing",
           [](Options& o, Text v) { o.player.conduct.capture_dead = on_or_off(v); },
           [](const Options& o) { return switch_text(o.player.conduct.capture_dead); }},
    Option{"no-resign", "", "Play every game to the end",
           [](Options& o, Text v) { o.player.conduct.no_resign = on_or_off(v); },
           [](const Options& o) { return switch_text(o.player.conduct.no_resign); }},
    Option{"network", "FILE", "One of KataGo's networks or of ours, builtin (default), or none",
           set_network},
    Option{"policy", "NAME", "learned (default) or uniform playouts; implies --network none",
           set_policy},
    Option{"weights", "FILE",
           "Weights from hayago-train, in place of those compiled in; implies --network none",
           set_weights},
    Option{"kernel", "NAME", "portable, avx2 or avx512 (default: the fastest that will run)",
           set_kernel},
    Option{"tune", "NAME=VALUE", "Set a search constant; may be repeated", set_tuning},
    Option{"name", "NAME", "The reply to 'name'. As KataGo, it gets Lizzie to show the score",
           set_name},
    Option{"log", "FILE", "Append the conversation to FILE, with times",
           [](Options& o, Text v) { o.log = v; }},
    Option{"records", "FOLDER", "Keep a record of each game that is played over GTP in FOLDER",
           [](Options& o, Text v) { o.records = v; }},
    Option{"quiet", "", "Leave out the summary of each move on standard error",
           [](Options& o, Text v) { o.quiet = on_or_off(v); }},
};

}  // namespace

Options default_options() {
    Options options;
    options.player.settings.threads = system::usable_cores();
    options.player.settings.seed = std::random_device{}();
    options.player.pace.flexible_time = true;
    return options;
}

std::span<const Option> option_table() { return kOptions; }

const Option* find_option(std::string_view name) {
    std::string plain = lower_case(name);
    std::ranges::replace(plain, '_', '-');
    const auto options = option_table();
    const auto found = std::ranges::find(options, plain, &Option::name);
    return found == options.end() ? nullptr : &*found;
}

bool is_network_word(std::string_view value) {
    return lower_case(value) == "none" || lower_case(value) == "builtin";
}

Rules rules_named(std::string_view name) {
    if (const std::optional<Rules> rules = Rules::named(name)) return *rules;
    throw bad_value("chinese, japanese, korean, aga, new_zealand or tromp_taylor", name);
}

void set_tunable(Settings& settings, std::string_view name, std::string_view value) {
    std::vector<Text> names;
    for (const Tunable& tunable : tunables()) {
        names.push_back(tunable.name);
        if (tunable.name != name) continue;
        // A bound written in decimal may lie just beyond the float that it stands for.
        constexpr double kSlack = 1e-7;
        const double min = tunable.min;
        const double max = tunable.max;
        const auto number = static_cast<float>(
            number_in(value, min - std::abs(min) * kSlack, max + std::abs(max) * kSlack));
        settings.tuning[std::string{name}] = std::clamp(number, tunable.min, tunable.max);
        return;
    }
    throw bad_value(fmt::format("one of {}", fmt::join(names, ", ")), name);
}

void obey(Options& options, const json::KataGoSettings& settings) {
    PlayerOptions& player = options.player;
    const auto reachable = [](auto limit, auto most) {
        return limit <= most ? std::optional{limit} : std::nullopt;
    };
    if (settings.max_visits) {
        player.limit.total_visits = reachable(*settings.max_visits, kMostVisits);
        player.limit.visits.reset();
    }
    if (settings.max_playouts) {
        player.limit.playouts = reachable(*settings.max_playouts, kMostVisits);
    }
    if (settings.max_time) player.limit.time = reachable(*settings.max_time, Seconds{kDay});
    if (settings.search_threads) {
        // The numbers are chosen to fill a graphics card's batches, and may be in the hundreds.
        const std::int64_t threads =
            std::int64_t{*settings.search_threads} * settings.searches_at_once.value_or(1);
        player.settings.threads =
            static_cast<int>(std::min<std::int64_t>(threads, system::usable_cores()));
    }
    if (settings.rules) {
        options.rules = settings.rules->rules;
        options.rules_were_named = true;
    }
    if (settings.resigns) player.conduct.no_resign = !*settings.resigns;
    player.conduct.capture_dead = settings.captures_dead.value_or(player.conduct.capture_dead);
    player.pace.lag = settings.lag.value_or(player.pace.lag);
    player.settings.seed = settings.seed.value_or(player.settings.seed);
    options.ponder = settings.ponders.value_or(options.ponder);
}

std::string_view version() { return HAYAGO_VERSION; }

}  // namespace hayago::gtp

#include "gtp/options.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <random>
#include <vector>

#include <fmt/format.h>

#include "gtp/protocol/words.hpp"
#include "gtp/system.hpp"
#include "playout/model/weights_file.hpp"

namespace hayago::gtp {
namespace {

using playout::Seconds;
using Text = std::string_view;

constexpr double kDay = 24 * 60 * 60;

Failure bad_value(Text what, Text value) {
    return Failure{fmt::format("expected {}, not {}", what, quote(value))};
}

std::int64_t integer_in(Text value, std::int64_t min, std::int64_t max) {
    const auto integer = parse_integer(value);
    if (integer && *integer >= min && *integer <= max) return *integer;
    throw bad_value(fmt::format("a whole number from {} to {}", min, max), value);
}

double number_in(Text value, double min, double max) {
    const auto number = parse_number(value);
    if (number && *number >= min && *number <= max) return *number;
    throw bad_value(fmt::format("a number from {:g} to {:g}", min, max), value);
}

bool on_or_off(Text value) {
    if (const auto is_on = parse_boolean(value)) return *is_on;
    throw bad_value("true or false", value);
}

std::string switch_text(bool is_on) { return is_on ? "1" : "0"; }

std::string seconds_text(Seconds time) { return fmt::format("{}", time.count()); }

void set_playouts(Options& options, Text value) {
    const std::int64_t playouts = integer_in(value, 0, 1'000'000'000);
    options.player.playouts = playouts > 0 ? std::optional{playouts} : std::nullopt;
}

void set_level(Options& options, Text value) {
    using playout::Level;
    options.player.conduct.level =
        Level{static_cast<int>(integer_in(value, Level::kWeakest, Level::kStrongest))};
}

void set_seed(Options& options, Text value) {
    const char* const end = value.data() + value.size();
    const auto [stop, error] = std::from_chars(value.data(), end, options.player.settings.seed);
    if (error != std::errc{} || stop != end) throw bad_value("an unsigned 64-bit number", value);
}

void set_policy(Options& options, Text value) {
    for (const playout::Policy policy : playout::kPolicies) {
        if (to_string(policy) != lower_case(value)) continue;
        options.player.settings.policy = policy;
        return;
    }
    throw bad_value("uniform or learned", value);
}

void set_kernel(Options& options, Text value) {
    std::vector<Text> names;
    for (const playout::KernelName kernel : playout::available_kernels()) {
        names.push_back(to_string(kernel));
        if (names.back() == lower_case(value)) {
            options.player.settings.kernel = kernel;
            return;
        }
    }
    throw bad_value(fmt::format("a kernel that this processor runs ({})", fmt::join(names, ", ")),
                    value);
}

void set_tuning(Options& options, Text value) {
    const std::size_t equals = value.find('=');
    if (equals == Text::npos) throw bad_value("NAME=VALUE", value);
    set_tunable(options.player.settings.tuning, trim(value.substr(0, equals)),
                trim(value.substr(equals + 1)));
}

constexpr std::array kOptions{
    Option{"seconds", "S", "Time per move when the client sets no clock (default 3)",
           [](Options& o, Text v) { o.player.pace.per_move = Seconds{number_in(v, 0.001, kDay)}; },
           [](const Options& o) { return seconds_text(o.player.pace.per_move); }},
    Option{"playouts", "N", "Exactly N new playouts per move, unless a clock runs short (0 is off)",
           set_playouts,
           [](const Options& o) { return std::to_string(o.player.playouts.value_or(0)); }},
    Option{"level", "N", "From 1, for a beginner, to 10, full strength (the default)", set_level,
           [](const Options& o) { return std::to_string(o.player.conduct.level.number()); }},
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
           [](Options& o, Text v) { o.player.settings.memory_mib = integer_in(v, 1, 1 << 20); }},
    Option{"seed", "N", "With one thread and --playouts, the same moves every time", set_seed},
    Option{"rules", "NAME", "chinese (default), japanese, korean, aga, new_zealand or tromp_taylor",
           [](Options& o, Text v) { o.rules = rules_named(v); },
           [](const Options& o) { return std::string{o.rules.name()}; },
           "chinese/japanese/korean/aga/new_zealand/tromp_taylor"},
    Option{"ponder", "", "Think on the opponent's time",
           [](Options& o, Text v) { o.ponder = on_or_off(v); },
           [](const Options& o) { return switch_text(o.ponder); }},
    Option{"tolerant", "",
           "For servers that do not name their rules: accept suicide, and count Black's opening "
           "run of stones as a handicap",
           [](Options& o, Text v) { o.tolerant = on_or_off(v); }},
    Option{"capture-dead", "", "Capture every dead stone before passing",
           [](Options& o, Text v) { o.player.conduct.capture_dead = on_or_off(v); },
           [](const Options& o) { return switch_text(o.player.conduct.capture_dead); }},
    Option{"no-resign", "", "Play every game to the end",
           [](Options& o, Text v) { o.player.conduct.no_resign = on_or_off(v); },
           [](const Options& o) { return switch_text(o.player.conduct.no_resign); }},
    Option{"policy", "NAME", "learned (default) or uniform playouts", set_policy},
    Option{"weights", "FILE", "Weights from hayago-train, in place of those compiled in",
           [](Options& o, Text v) { o.player.settings.weights = playout::load_weights(v); }},
    Option{"kernel", "NAME", "portable, avx2 or avx512 (default: the fastest that will run)",
           set_kernel},
    Option{"tune", "NAME=VALUE", "Set a search constant; may be repeated", set_tuning},
    Option{"log", "FILE", "Append the conversation to FILE, with times",
           [](Options& o, Text v) { o.log = v; }},
    Option{"quiet", "", "Leave out the summary of each move on standard error",
           [](Options& o, Text v) { o.quiet = on_or_off(v); }},
};

}  // namespace

Options default_options() {
    Options options;
    options.player.settings.threads = system::usable_cores();
    options.player.settings.seed = std::random_device{}();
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

Rules rules_named(std::string_view name) {
    if (const std::optional<Rules> rules = Rules::named(name)) return *rules;
    throw bad_value("chinese, japanese, korean, aga, new_zealand or tromp_taylor", name);
}

void set_tunable(playout::Tuning& tuning, std::string_view name, std::string_view value) {
    std::vector<Text> names;
    for (const playout::Tunable& tunable : playout::tunables()) {
        names.push_back(tunable.name);
        if (tunable.name != name) continue;
        // A bound written in decimal may lie just beyond the float that it stands for.
        constexpr double kSlack = 1e-7;
        const double min = tunable.min;
        const double max = tunable.max;
        tuning.*tunable.value = static_cast<float>(
            number_in(value, min - std::abs(min) * kSlack, max + std::abs(max) * kSlack));
        return;
    }
    throw bad_value(fmt::format("one of {}", fmt::join(names, ", ")), name);
}

std::string_view version() { return HAYAGO_VERSION; }

}  // namespace hayago::gtp

#include "bench/match/flags.hpp"

#include <sstream>
#include <stdexcept>

#include <fmt/core.h>
#include <boost/program_options.hpp>
#include <hayago/handicap.hpp>
#include <hayago/terms.hpp>

#include "bench/match/openings.hpp"

namespace hayago::match {
namespace {

namespace po = boost::program_options;

constexpr const char* kUsage =
    "Plays two GTP engines against each other.\n\n"
    "  hayago-match --first COMMAND --second COMMAND --out FOLDER [flags]\n"
    "  hayago-match --report FOLDER_OR_LOG...\n\n"
    "Run the same command again to resume a match, or with more --games to extend it.\n";

po::options_description describe_flags() {
    const auto text = [](const char* name) { return po::value<std::string>()->value_name(name); };
    const auto number = [](const char* name) { return po::value<double>()->value_name(name); };
    const auto whole = [] { return po::value<int>()->value_name("N"); };
    const auto paths = [] { return po::value<std::vector<std::string>>()->value_name("PATH..."); };
    constexpr unsigned kColumns = 100;

    po::options_description setup{"The match", kColumns};
    po::options_description run{"This run", kColumns};
    // clang-format off
    setup.add_options()
        ("first", text("COMMAND"), "the engine whose results are reported")
        ("second", text("COMMAND"), "its opponent")
        ("arbiter", text("COMMAND"), "the engine that counts when they dispute the winner")
        ("size", whole(), "the side of the board (9)")
        ("rules", text("NAME"), "chinese (default), japanese, korean, aga, new_zealand or tromp_taylor")
        ("komi", number("POINTS"), "(7.5 by area, 6.5 by territory, 0.5 with a handicap)")
        ("handicap", whole(), "Black's stones on the star points (0)")
        ("first-plays", text("COLOR"), "black, white or both (default), in pairs of games")
        ("opening-moves", whole(), "moves played for the engines (4; fewer on small boards)")
        ("seed", whole(), "chooses the openings (1)")
        ("max-moves", whole(), "count the board after this many moves (3 x its area)")
        ("time", text("SECONDS"), "each side's clock: 60, or 60+10/5 to add 10 s for every 5 moves")
        ("equalize", whole()->implicit_value(Plan{}.limit_guess),
            "find the {limit} in one command that gives equal CPU time, starting from N")
        ("count-at-first-pass", "log a count when the second engine first passes");
    run.add_options()
        ("out", text("FOLDER"), "where the log and the game records go")
        ("games", whole(), "games in the whole match (100)")
        ("jobs", whole(), "games played at once (1)")
        ("shard", text("I/N"), "play only part I of N, counting from 1")
        ("timeout", number("SECONDS"), "how long a reply may take before the game is lost (300)")
        ("sprt", text("ELO0,ELO1"), "the hypotheses of the sequential test (0,35)")
        ("sprt-stop", "stop as soon as that test has a verdict")
        ("report", paths()->multitoken(), "play nothing: merge these logs or folders and report")
        ("help", "show this text")
        ("version", "show the version");
    // clang-format on
    po::options_description all{kColumns};
    all.add(setup).add(run);
    return all;
}

[[noreturn]] void refuse(const std::string& flag, const std::string& requirement) {
    throw std::invalid_argument{fmt::format("--{} {}", flag, requirement)};
}

/// The flags that were given, with checks on their values.
class Given {
public:
    explicit Given(po::variables_map values) : values_{std::move(values)} {}

    [[nodiscard]] bool has(const std::string& flag) const { return values_.count(flag) > 0; }

    template <class Value>
    [[nodiscard]] Value get(const std::string& flag, const Value& fallback = {}) const {
        return has(flag) ? values_[flag].as<Value>() : fallback;
    }

    template <class Number>
    [[nodiscard]] Number in_range(const std::string& flag, Number min, Number max,
                                  Number fallback) const {
        const Number value = get(flag, fallback);
        if (value >= min && value <= max) return value;
        refuse(flag, fmt::format("must be from {} to {}", min, max));
    }

    [[nodiscard]] std::string required(const std::string& flag) const {
        auto text = get<std::string>(flag);
        if (text.empty()) refuse(flag, "is required");
        return text;
    }

    /// Two numbers with `separator` between them.
    template <class Number>
    [[nodiscard]] std::pair<Number, Number> pair(const std::string& flag, char separator) const {
        std::istringstream text{get<std::string>(flag)};
        std::pair<Number, Number> numbers;
        char found = 0;
        text >> numbers.first >> found >> numbers.second;
        if (!text.fail() && text.eof() && found == separator) return numbers;
        refuse(flag, fmt::format("must be two numbers, as in 1{}4", separator));
    }

private:
    po::variables_map values_;
};

int default_opening_moves(const Setup& setup) {
    if (setup.size < 7) return 0;
    if (setup.handicap > 0) return setup.size < 13 || !has_room_for_opening(setup, 2) ? 0 : 2;
    return setup.size < 9 ? 2 : 4;
}

Setup read_setup(const Given& given) {
    Setup setup;
    setup.commands = {given.required("first"), given.required("second")};
    setup.arbiter = given.get<std::string>("arbiter");
    setup.size = given.in_range("size", Size::kMinSide, Size::kMaxSide, setup.size);
    const Size size{setup.size};

    const std::optional<Rules> rules = Rules::named(given.get("rules", setup.rules));
    if (!rules) {
        refuse("rules", "must be chinese, japanese, korean, aga, new_zealand or tromp_taylor");
    }
    setup.rules = rules->name();
    setup.handicap = given.in_range("handicap", 0, max_fixed_handicap(size), 0);
    if (setup.handicap == 1) refuse("handicap", "of one stone is played as --komi 0.5");
    setup.komi = given.in_range(
        "komi", -1000.0, 1000.0,
        settle_terms({.rules = rules, .handicap = setup.handicap}, Board{size}).komi);

    const auto color = given.get<std::string>("first-plays", "both");
    setup.first_plays = parse_color(color);
    if (!setup.first_plays && color != "both") {
        refuse("first-plays", "must be black, white or both");
    }

    setup.opening_moves = given.in_range("opening-moves", 0, 20, default_opening_moves(setup));
    setup.seed = given.in_range("seed", 0, std::numeric_limits<int>::max(), 1);
    setup.max_moves = given.in_range("max-moves", setup.opening_moves + 1, 10'000, 3 * size.area());
    setup.count_at_first_pass = given.has("count-at-first-pass");
    if (given.has("time")) {
        setup.time = parse_time_control(given.get<std::string>("time"));
        if (!setup.time) refuse("time", "must be whole seconds, as in 60 or 60+10/5");
    }
    setup.equalize = given.has("equalize");
    if (setup.equalize && setup.takes_limit(Side::First) == setup.takes_limit(Side::Second)) {
        refuse("equalize", "needs {limit} in just one of --first and --second");
    }
    return setup;
}

Sprt read_sprt(const Given& given) {
    if (!given.has("sprt")) return {};
    const auto [elo0, elo1] = given.pair<double>("sprt", ',');
    if (elo0 >= elo1 || elo0 < -1000 || elo1 > 1000) {
        refuse("sprt", "must be two rising numbers from -1000 to 1000");
    }
    return {elo0, elo1};
}

Plan read_plan(const Given& given) {
    Plan plan;
    plan.folder = given.required("out");
    plan.games = given.in_range("games", 1, 1'000'000, plan.games);
    plan.jobs = given.in_range("jobs", 1, 256, plan.jobs);
    plan.timeout = Seconds{given.in_range("timeout", 0.01, 1e6, plan.timeout.count())};
    plan.sprt = read_sprt(given);
    plan.stop_on_verdict = given.has("sprt-stop");
    plan.limit_guess = given.in_range("equalize", 1, Setup::kMaxLimit, plan.limit_guess);
    if (given.has("shard")) {
        const auto [number, count] = given.pair<int>("shard", '/');
        if (number < 1 || number > count) refuse("shard", "must be I/N, with I from 1 to N");
        plan.shard = {number, count};
    }
    return plan;
}

}  // namespace

Request parse_flags(const std::vector<std::string>& arguments) {
    const po::options_description flags = describe_flags();
    // With no positional arguments allowed, an engine's command that lacks quotes is an error.
    const po::positional_options_description none;
    // An abbreviated flag could become ambiguous in a later release.
    const int style = po::command_line_style::unix_style & ~po::command_line_style::allow_guessing;
    po::command_line_parser parser{arguments};
    po::variables_map values;
    po::store(parser.options(flags).positional(none).style(style).run(), values);
    const Given given{values};

    if (given.has("help")) {
        std::ostringstream help;
        help << kUsage << flags;
        return {.message = help.str()};
    }
    if (given.has("version")) return {.message = "hayago-match " HAYAGO_VERSION "\n"};
    if (given.has("report")) {
        const auto paths = given.get<std::vector<std::string>>("report");
        return {.logs_to_report = {paths.begin(), paths.end()}, .plan = {.sprt = read_sprt(given)}};
    }
    return {.setup = read_setup(given), .plan = read_plan(given)};
}

}  // namespace hayago::match

// The commands that KataGo's clients send besides analysis.

#include <array>
#include <optional>

#include <fmt/core.h>

#include "engine/board/ascii.hpp"
#include "gtp/commands/arguments.hpp"
#include "gtp/commands/table.hpp"
#include "gtp/format/glance.hpp"
#include "gtp/json/rules.hpp"

namespace hayago::gtp {
namespace {

constexpr std::string_view kAdvantage = "playoutDoublingAdvantage";
constexpr std::string_view kOptimism = "rootPolicyOptimism";

double root_optimism(const Options& options) {
    const auto& tuning = options.player.settings.tuning;
    const auto found = tuning.find("root_optimism");
    return found == tuning.end() ? GlanceQuery{}.optimism : found->second;
}

Failure no_such_parameter(std::string_view name) {
    return expected(
        "maxVisits, maxPlayouts, maxTime, numSearchThreads, analysisWideRootNoise, "
        "playoutDoublingAdvantage, rootPolicyOptimism, humanSLProfile, allowResignation or "
        "ponderingEnabled",
        name);
}

/// Any line ends an analysis.
std::string stop(Session& session, const Args&) {
    session.stop_pondering();
    return {};
}

std::string clear_cache(Session& session, const Args&) {
    session.player().forget();
    return {};
}

std::string get_kata_rules(Session& session, const Args&) {
    return json::rules_line(session.game().rules());
}

std::string set_kata_rules(Session& session, const Args& args) {
    const auto [rules, komi] =
        json::parse_rules(args.text, [&](const std::string& warning) { session.warn(warning); });
    session.set_rules(rules);
    if (komi && ascii::mentions(args.text, "komi")) session.set_komi(*komi);
    return {};
}

std::string set_kata_rule(Session& session, const Args& args) {
    Rules rules = session.game().rules();
    if (!json::set_rule(rules, args[0], args[1])) {
        throw expected("a key that kata-get-rules gives", args[0]);
    }
    session.set_rules(rules);
    return {};
}

std::optional<std::string> parameter(const Options& options, std::string_view name) {
    constexpr std::int64_t kNoLimit = json::KataGoSettings::kNoLimit;
    const Limit& limit = options.player.limit;
    if (name == kAdvantage) {
        const bool is_obeyed = options.player.settings.katago_network().has_value();
        return fmt::format("{:#}", is_obeyed ? options.katago.advantage : 0);
    }
    if (name == kOptimism) return fmt::format("{:#.3}", root_optimism(options));
    if (name == "humanSLProfile") return options.katago.profile_name;
    if (name == "analysisWideRootNoise") {
        return fmt::format("{:#}", options.katago.root_noise.value_or(0));
    }
    if (name == "numSearchThreads") return std::to_string(options.player.settings.threads);
    if (name == "maxVisits") {
        return std::to_string(limit.total_visits.value_or(limit.visits.value_or(kNoLimit)));
    }
    if (name == "maxPlayouts") return std::to_string(limit.playouts.value_or(kNoLimit));
    if (name == "maxTime") return fmt::format("{}", limit.time.value_or(Seconds{1e20}).count());
    if (name == "allowResignation") return fmt::format("{}", !options.player.conduct.no_resign);
    if (name == "ponderingEnabled") return fmt::format("{}", options.ponder);
    return std::nullopt;
}

std::string get_parameter(Session& session, const Args& args) {
    if (const std::optional<std::string> value = parameter(session.options(), args[0])) {
        return *value;
    }
    throw no_such_parameter(args[0]);
}

std::string set_parameter(Session& session, const Args& args) {
    const std::string& name = args[0];
    if (!parameter(session.options(), name)) throw no_such_parameter(name);
    json::KataGoSettings changed;
    changed.set(name, args[1]);
    Options options = session.options();
    obey(options, changed);
    options.katago.set(name, args[1]);
    if (name == kOptimism) set_tunable(options.player.settings, "root_optimism", args[1]);
    if (changed.advantage != 0 && !options.player.settings.katago_network()) {
        session.warn(json::kAdvantageIsUnused);
    }
    session.set_options(options);
    return {};
}

/// Reads `[COLOR] SYMMETRY [OPTIMISM]`, and joins what `text_for` gives for each symmetry.
template <class Text>
std::string for_symmetries(Session& session, const Args& args, Text text_for) {
    constexpr int kSymmetries = 8;
    const std::optional<Color> color = args.size() > 1 ? parse_color(args[0]) : std::nullopt;
    const std::string& wanted = args[color ? 1 : 0];
    const bool wants_all = lower_case(wanted) == "all";
    const std::int64_t first = wants_all ? 0 : parse_integer(wanted).value_or(-1);
    if (first < 0 || first >= kSymmetries) throw expected("a symmetry from 0 to 7, or all", wanted);

    const Query usual = session.query(color);
    GlanceQuery query{.color = color,
                      .optimism = root_optimism(session.options()),
                      .advantage = usual.advantage,
                      .profile = usual.profile};
    if (args.size() > (color ? 2U : 1U)) query.optimism = number_in(args.words.back(), 0, 1);
    std::string text;
    for (query.symmetry = static_cast<int>(first);
         query.symmetry <= (wants_all ? kSymmetries - 1 : first); ++query.symmetry) {
        text += text_for(query);
    }
    return text;
}

std::string show_raw_network(Session& session, const Args& args) {
    const Settings& settings = session.options().player.settings;
    std::optional<Snapshot> found;
    return for_symmetries(session, args, [&](const GlanceQuery& query) {
        if (settings.katago_network()) {
            return raw_network_text(
                glance(*settings.network, session.game(), query, settings.kernel), query.symmetry);
        }
        if (!found) {
            if (query.optimism != 0 && query.optimism != root_optimism(session.options())) {
                session.warn("optimism is not obeyed");
            }
            found = session.player().analyze(
                session.game(),
                {.color = query.color, .limit = {.visits = settings.use_network ? 16 : 1000}});
        }
        return raw_network_text(session.game(), *found, query.symmetry);
    });
}

std::string show_raw_human_network(Session& session, const Args& args) {
    const Settings& settings = session.options().player.settings;
    if (!settings.human_network) throw Failure{"it needs a -human-model"};
    if (!session.options().katago.profile) throw Failure{"it needs a humanSLProfile"};
    return for_symmetries(session, args, [&](const GlanceQuery& query) {
        return raw_human_text(
            glance(*settings.human_network, session.game(), query, settings.kernel),
            query.symmetry);
    });
}

constexpr std::array kKataGoCommands{
    Command{"stop", "", stop},
    Command{"clear_cache", "", clear_cache},
    Command{"kata-get-rules", "", get_kata_rules},
    Command{"kata-set-rules", "RULES...", set_kata_rules},
    Command{"kata-set-rule", "NAME VALUE", set_kata_rule},
    Command{"kata-get-param", "NAME", get_parameter},
    Command{"kata-set-param", "NAME VALUE", set_parameter},
    Command{"kata-raw-nn", "SYMMETRY...", show_raw_network},
    Command{"kata-raw-human-nn", "SYMMETRY...", show_raw_human_network},
};

}  // namespace

std::span<const Command> katago_commands() { return kKataGoCommands; }

}  // namespace hayago::gtp

#include "bench/match/report.hpp"

#include <algorithm>
#include <functional>
#include <set>

#include <fmt/core.h>

namespace hayago::match {
namespace {

using GameTest = std::function<bool(const Outcome&)>;

std::string row(std::string_view label, const std::string& text) {
    return fmt::format("{:<12}{}\n", label, text);
}

Results only(const Results& results, const GameTest& test) {
    Results chosen{results.setup};
    for (const auto& [number, outcome] : results.games) {
        if (test(outcome)) chosen.games.emplace(number, outcome);
    }
    return chosen;
}

// Such as "2 (games 7 31)", so that the records can be looked at.
std::string roll_call(const Results& results) {
    constexpr int kMostNamed = 12;
    if (results.games.empty()) return "0";
    std::string numbers;
    int named = 0;
    for (const auto& [number, outcome] : results.games) {
        numbers += named < kMostNamed ? fmt::format(" {}", number) : " ...";
        if (++named > kMostNamed) break;
    }
    return fmt::format("{} (game{}{})", results.games.size(), named > 1 ? "s" : "", numbers);
}

std::string tally(const Standing& standing) {
    return fmt::format("+{} -{} ={}", standing.wins, standing.losses, standing.draws);
}

std::string setup_rows(const Results& results) {
    const Setup& setup = results.setup;
    std::string text = row("First", setup.commands.first) + row("Second", setup.commands.second);
    if (setup.limit) text += row("Limit", fmt::format("{}, for equal CPU time", *setup.limit));
    const std::string handicap =
        setup.handicap > 0 ? fmt::format(", handicap {}", setup.handicap) : "";
    const std::string time = setup.time ? ", time " + spell(*setup.time) : "";
    return text + row("Games",
                      fmt::format("{0} on {1}x{1}, {2} rules, komi {3}{4}{5}", results.games.size(),
                                  setup.size, setup.rules, setup.komi, handicap, time));
}

std::string_view describe(Sprt::Verdict verdict) {
    if (verdict == Sprt::Verdict::Undecided) return "undecided";
    return verdict == Sprt::Verdict::H1 ? "H1 accepted" : "H0 accepted";
}

std::string strength_rows(const Results& results, const Sprt& sprt) {
    const auto tally_as = [&](Color color) {
        return tally(standing_of(only(results, [&](const Outcome& outcome) {
            return results.setup.side_of(color, outcome.game) == Side::First;
        })));
    };
    const Standing standing = standing_of(results);
    if (standing.games() == 0) return "";
    const Elo elo = elo_of(standing);
    return row("Score", fmt::format("{:.1f}% for the first: {} (as Black {}, as White {})",
                                    100 * standing.score(), tally(standing), tally_as(Color::Black),
                                    tally_as(Color::White))) +
           row("Elo", fmt::format("{:+.0f}, 95% interval {:+.0f} to {:+.0f}", elo.estimate, elo.low,
                                  elo.high)) +
           row("SPRT", fmt::format("[{}, {}] {}: LLR {:+.2f}, bounds +/-{:.2f}", sprt.elo0,
                                   sprt.elo1, describe(sprt.verdict(standing)),
                                   sprt.log_likelihood_ratio(standing), Sprt::kBound));
}

std::string cpu_row(const Results& results) {
    const double first = cpu_seconds_per_move(results, Side::First);
    const double second = cpu_seconds_per_move(results, Side::Second);
    const std::string ratio = second > 0 ? fmt::format(", ratio {:.2f}", first / second) : "";
    return row("CPU a move",
               fmt::format("first {:.4f} s, second {:.4f} s{}", first, second, ratio));
}

std::string clock_row(const Results& results) {
    if (!results.setup.time) return "";
    const auto mean = [&](Side side) {
        double seconds = 0;
        for (const auto& [number, outcome] : results.games) {
            seconds += outcome.efforts[side].clock_seconds.value_or(0);
        }
        return seconds / static_cast<double>(results.games.size());
    };
    return row("Time a game", fmt::format("first {:.1f} s, second {:.1f} s", mean(Side::First),
                                          mean(Side::Second)));
}

std::string endings_row(const Results& results) {
    std::map<Ending, int> endings;
    for (const auto& [number, outcome] : results.games) ++endings[outcome.ending];
    std::string text;
    for (const auto& [ending, games] : endings) {
        text += fmt::format("{}{} {}", text.empty() ? "" : ", ", name_of(ending), games);
    }
    return row("Endings", text);
}

std::string counts_row(const Results& results) {
    const Results counted = only(results, [](auto& game) { return is_counted(game.ending); });
    if (counted.games.empty()) return "";
    const Results differing = only(counted, [](const Outcome& game) {
        return !game.efforts.first.count || game.efforts.first.count != game.efforts.second.count;
    });
    const Results arbitrated =
        only(counted, [](auto& game) { return game.arbiter_count.has_value(); });
    return row("Counts",
               fmt::format("the same in {} of {}, not in {}; arbitrated {}",
                           counted.games.size() - differing.games.size(), counted.games.size(),
                           roll_call(differing), roll_call(arbitrated)));
}

std::string first_pass_row(const Results& results) {
    if (!results.setup.count_at_first_pass) return "";
    const Results ahead = only(results, [&](const Outcome& game) {
        const double black_lead = game.first_pass_count.value_or(0);
        const bool is_black = results.setup.side_of(Color::Black, game.game) == Side::First;
        return is_black ? black_lead > 0 : black_lead < 0;
    });
    const Results lost = only(ahead, [](auto& game) { return game.first_points == 0.0; });
    return row("First pass", fmt::format("the first was ahead in {}, and then lost {}",
                                         ahead.games.size(), roll_call(lost)));
}

// Whatever makes the figures less than they seem.
std::string warning_rows(const Results& results) {
    std::string text;
    const auto warn = [&](std::string_view what, const GameTest& test) {
        const Results found = only(results, test);
        if (!found.games.empty()) {
            text += row("Warning", fmt::format("{}: {}", what, roll_call(found)));
        }
    };
    warn("forfeited by the first",
         [](auto& game) { return is_forfeit(game.ending) && game.first_points == 0.0; });
    warn("forfeited by the second",
         [](auto& game) { return is_forfeit(game.ending) && game.first_points == 1.0; });
    warn("lost on time by the first",
         [](auto& game) { return game.ending == Ending::Time && game.first_points == 0.0; });
    warn("lost on time by the second",
         [](auto& game) { return game.ending == Ending::Time && game.first_points == 1.0; });
    warn("an engine failed while counting",
         [](auto& game) { return !is_forfeit(game.ending) && !game.remark.empty(); });
    warn("unsettled, and left out of the score", [](auto& game) { return !game.first_points; });
    warn("played more than once, and counted once",
         [&](auto& game) { return results.replayed.contains(game.game); });

    std::set<std::pair<Side, std::string>> seen;
    warn("the same moves as an earlier game", [&](const Outcome& game) {
        return !seen.emplace(results.setup.side_of(Color::Black, game.game), game.moves).second;
    });
    return text;
}

}  // namespace

std::string report(const Results& results, const Sprt& sprt) {
    if (results.games.empty()) return setup_rows(results);
    return setup_rows(results) + strength_rows(results, sprt) + cpu_row(results) +
           clock_row(results) + endings_row(results) + counts_row(results) +
           first_pass_row(results) + warning_rows(results);
}

std::string progress_bar(int done, int total, const Results& results, const Sprt& sprt) {
    constexpr int kWidth = 20;
    const std::string filled(static_cast<std::size_t>(kWidth * done / std::max(total, 1)), '#');
    const Standing standing = standing_of(results);
    return fmt::format("[{:.<{}}] {}/{}  {}  Elo {:+.0f}  LLR {:+.2f}", filled, kWidth, done, total,
                       tally(standing), elo_of(standing).estimate,
                       sprt.log_likelihood_ratio(standing));
}

}  // namespace hayago::match

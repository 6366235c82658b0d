// What the engine is asked. Games are taken by value, as another thread may play on meanwhile.

#include <cstdint>
#include <memory>

#include "python/native/bindings.hpp"
#include "python/native/results.hpp"
#include "python/native/unlocked.hpp"

namespace hayago::python {
namespace {

struct Network {
    std::shared_ptr<const playout::Network> weights;  ///< Null for the built-in one.
};

Network network_from(const nb::typed<nb::callable, nb::bytes(std::size_t)>& read) try {
    return {read_network([&](std::span<char> room) {
        const auto bytes = nb::cast<nb::bytes>(read(room.size()));
        const std::string_view some = view_of(bytes).substr(0, room.size());
        std::ranges::copy(some, room.begin());
        if (PyErr_CheckSignals() != 0) throw nb::python_error{};
        return some.size();
    })};
} catch (const std::runtime_error& error) {
    throw std::invalid_argument{std::string{"cannot load the network: "} + error.what()};
}

KeepThinking until_interrupted(Unlocked& state) {
    return [&state](Seconds) { return state.may_go_on(); };
}

nb::any play_out(Game game, std::int64_t count, bool learned, std::uint64_t seed, int threads) {
    return result_of(unlocked([&, game = std::move(game)](Unlocked& state) {
        return playouts(game, count,
                        {.policy = learned ? Policy::Learned : Policy::Uniform,
                         .seed = seed,
                         .threads = threads,
                         .keep_playing = [&] { return state.may_go_on(); }});
    }));
}

/// The policies, win rates, leads and ownerships.
using Answers = std::tuple<Array<float>, Array<float>, Array<float>, Array<float>>;

void put_answer(const Glance& glance, std::size_t place, const Answers& answers) {
    const auto& [policies, win_rates, leads, ownerships] = answers;
    const Size size = glance.policy.size();
    float* const pass =
        std::ranges::transform(
            glance.policy, policies.data() + place * actions(size),
            [](std::optional<double> share) { return static_cast<float>(share.value_or(0)); })
            .out;
    *pass = static_cast<float>(glance.pass);
    win_rates.data()[place] = static_cast<float>(glance.win + glance.no_result / 2);
    leads.data()[place] = static_cast<float>(glance.lead);
    std::ranges::copy(glance.ownership, ownerships.data() + place * size.area());
}

Answers evaluate(const nb::typed<nb::tuple, Game, nb::ellipsis>& games, const Settings& settings) {
    constexpr std::size_t kCopiesAtOnce = 256;
    const std::size_t count = games.size();
    const Size size = nb::cast<const Game&>(games[0]).size();
    Answers answers{new_array<float>({count, actions(size)}), new_array<float>({count}),
                    new_array<float>({count}),
                    new_array<float>({count, rows(size), columns(size)})};
    Glances glances{settings};
    for (std::size_t first = 0; first < count; first += kCopiesAtOnce) {
        std::vector<Game> some;
        for (std::size_t i = first; i < std::min(count, first + kCopiesAtOnce); ++i) {
            some.push_back(nb::cast<const Game&>(games[i]));
            if (some.back().size() != size) {
                throw std::invalid_argument{"the boards differ in size"};
            }
        }
        unlocked([&](Unlocked& state) {
            for (std::size_t i = 0; i < some.size() && state.may_go_on(); ++i) {
                put_answer(glances.at(some[i]), first + i, answers);
            }
            return true;
        });
        if (PyErr_CheckSignals() != 0) throw nb::python_error{};
    }
    return answers;
}

nb::any review(const nb::bytes& record, const Settings& settings, const Limit& limit) {
    const std::string_view bytes = view_of(record);
    const auto [found, annotated] = unlocked([&](Unlocked& state) {
        sgf::Collection whole = sgf::parse_collection(bytes);
        Reviewer reviewer{sgf::main_record(whole.games.front()), {settings, limit}};
        while (reviewer.step() && state.may_go_on()) continue;
        Review result = reviewer.review();
        annotate(whole.games.front(), result);
        return std::pair{std::move(result), sgf::write_collection(whole)};
    });
    return result_of(found, annotated);
}

nb::any solve_game(Game game, const Settings& settings, const Limit& limit,
                   const std::optional<std::string>& target,
                   const std::optional<std::pair<std::string, std::string>>& region) {
    SolveOptions options{.settings = settings, .limit = limit};
    if (target) options.target = point_named(*target);
    if (region) options.region = Area{point_named(region->first), point_named(region->second)};
    return result_of(unlocked([&, game = std::move(game)](Unlocked& state) {
        return solve(game, options, until_interrupted(state));
    }));
}

class SharedPlayer {
public:
    SharedPlayer(const Settings& settings, const std::optional<std::string>& rank, bool resigns)
        : player_{{.settings = settings, .conduct = {.no_resign = !resigns}}} {
        if (rank) player_.set_rank(required(Rank::parse(*rank), *rank, "a rank, from 25k to 5d"));
    }

    nb::any choose(Game game, const Limit& limit) {
        return ask([&, game = std::move(game)](Unlocked& state) {
            // A player's hopes and dynamic komi belong to one game.
            if (game.moves().size() < std::exchange(last_length_, game.moves().size())) {
                player_.start_game();
            }
            return player_.choose(game, {.limit = limit}, until_interrupted(state));
        });
    }

    nb::any analyze(Game game, const Limit& limit) {
        const Query query{.limit = limit == Limit{} ? player_.options().usual_limit() : limit};
        return ask([&, game = std::move(game)](Unlocked& state) {
            return player_.analyze(game, query, until_interrupted(state));
        });
    }

    nb::any judge(Game game) {
        return ask([&, game = std::move(game)](Unlocked&) { return player_.judge(game); });
    }

private:
    template <class Work>
    nb::any ask(const Work& work) {
        const Turn turn{is_busy_};
        return result_of(unlocked(work));
    }

    Player player_;
    std::size_t last_length_ = 0;
    bool is_busy_ = false;
};

void bind_settings(nb::module_& module) {
    nb::class_<Network>{module, "Network"}.def(nb::init<>()).def_static("read", network_from);
    nb::class_<Settings>{module, "Settings"}.def(
        "__init__",
        [](Settings* made, const Network* network, std::uint64_t seed, int threads) {
            new (made) Settings{.threads = threads,
                                .seed = seed,
                                .use_network = network != nullptr,
                                .network = network != nullptr ? network->weights : nullptr};
        },
        "network"_a.none(), "seed"_a, "threads"_a);
    nb::class_<Limit>{module, "Limit"}.def(
        "__init__",
        [](Limit* made, std::optional<double> seconds, std::optional<std::int64_t> visits) {
            new (made) Limit{.time = seconds ? std::optional{Seconds{*seconds}} : std::nullopt,
                             .visits = visits};
        },
        "seconds"_a.none(), "visits"_a.none());
}

}  // namespace

void bind_questions(nb::module_& module) {
    bind_settings(module);
    module.def("playouts", play_out)
        .def("evaluate", evaluate)
        .def("review", review)
        .def("solve", solve_game, "game"_a, "settings"_a, "limit"_a, "target"_a.none(),
             "region"_a.none());
    nb::class_<SharedPlayer>{module, "Player"}
        .def(nb::init<const Settings&, const std::optional<std::string>&, bool>(), "settings"_a,
             "rank"_a.none(), "resigns"_a)
        .def("choose", &SharedPlayer::choose)
        .def("analyze", &SharedPlayer::analyze)
        .def("judge", &SharedPlayer::judge);
}

}  // namespace hayago::python

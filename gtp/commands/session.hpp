#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <hayago/game.hpp>
#include <hayago/player.hpp>
#include <hayago/sgf_tree.hpp>

#include "gtp/commands/options.hpp"
#include "gtp/commands/recorder.hpp"
#include "gtp/protocol/command.hpp"
#include "gtp/protocol/connection.hpp"

namespace hayago::gtp {

/// The world outside, which tests and the fuzzer replace.
struct Environment {
    TimeSource now = steady_time;
    std::function<sgf::Record(const std::filesystem::path&)> load = sgf::load;
    std::function<void(const std::filesystem::path&, const sgf::Record&)> save = sgf::save;
    std::function<sgf::Collection(const std::filesystem::path&)> load_whole = sgf::load_collection;
    std::function<void(const std::filesystem::path&, const sgf::Collection&)> save_whole =
        sgf::save_collection;
};

/// The file that the present game came from, which saving must not strip.
struct Origin {
    std::filesystem::path path;
    std::optional<sgf::Collection> whole;  ///< Nothing if it is too large to hold.
    std::size_t moves_before = 0;          ///< The record's, before the game's history begins.
};

/// What commands work on: one client, the game that it has set up, and the player.
///
/// Komi, rules and time settings outlast a game, since clients send them in every order and some
/// send them only once.
class Session {
public:
    Session(Connection& connection, Options options, Environment environment = {});

    [[nodiscard]] const Game& game() const { return game_; }
    /// What it is played under, with all that had to be assumed.
    [[nodiscard]] const Terms& terms() const { return terms_; }
    /// These two rewind the clocks too.
    void start_game(Size size);
    void start_game(Game game, const sgf::Record& record, Origin origin);
    /// Starts afresh from set-up stones, which may have been declared a handicap.
    void set_up(Game game);
    /// The rules and komi that the client has chosen, for a record that names none.
    [[nodiscard]] const sgf::ReplayOptions& replay_options() const { return chosen_; }
    [[nodiscard]] const std::optional<Origin>& origin() const { return origin_; }
    /// Changes the position within the present game.
    void set_game(Game game);
    /// Plays all of the client's moves, or throws a Failure and plays none.
    void play(std::span<const Move> moves);
    void set_komi(double komi);
    void set_rules(const Rules& rules);

    /// For that colour or the side to move, with what KataGo's settings say of the players.
    [[nodiscard]] Query query(std::optional<Color> color) const;
    /// Plays what the player decided, and explains it. Returns a vertex, "pass" or "resign".
    std::string play_own_move(const Decision& decision);
    /// Lets a search run until GoGui interrupts it, and draws it there meanwhile.
    template <class Search>
    auto watched(const Search& search) {
        auto result = search(watcher());
        clear_live_graphics();
        return result;
    }
    [[nodiscard]] Judgment judge() const;

    /// If asked to, and if it is the opponent's turn, thinks until input arrives.
    void ponder();
    void stop_pondering() { awaits_opponent_ = false; }

    /// Null unless records are kept.
    [[nodiscard]] Recorder* recorder() { return recorder_ ? &*recorder_ : nullptr; }
    /// These do nothing unless they are.
    void save_record();
    void close_record();

    void warn(std::string_view text) const;
    /// Says what has had to be assumed of the game, unless that was the last thing said of it.
    void note_assumptions();
    /// The error text that GTP fixes for a refusal. The reason goes to standard error.
    [[nodiscard]] Failure refusal(std::string_view fixed_text, std::string_view reason) const;

    [[nodiscard]] const Options& options() const { return options_; }
    void set_options(const Options& options);
    void show_live_graphics() { live_graphics_ = true; }

    [[nodiscard]] Player& player() { return player_; }
    [[nodiscard]] Connection& connection() { return connection_; }
    [[nodiscard]] const Environment& environment() const { return environment_; }

private:
    void settle();
    [[nodiscard]] KeepThinking watcher();
    void clear_live_graphics() const;

    Connection& connection_;
    Options options_;
    Environment environment_;
    Player player_;
    sgf::ReplayOptions chosen_;
    StatedTerms lasting_;  // By the client or the last record, for the games to come.
    StatedTerms stated_;   // For this game.
    std::vector<std::string> assumed_of_record_;
    std::string noted_assumptions_;
    Terms terms_;  // Always those of game_.
    Game game_;
    std::optional<Origin> origin_;
    std::optional<Recorder> recorder_;
    bool awaits_opponent_ = false;
    bool live_graphics_ = false;
};

using Command = BasicCommand<Session>;

}  // namespace hayago::gtp

#pragma once

#include <deque>
#include <filesystem>
#include <optional>
#include <string>

#include <hayago/sgf_tree.hpp>

namespace hayago::gtp {

/// Keeps a file in one folder for each game in which the engine moves. Only `save` and `close`
/// touch the disk, so that it can be done off the engine's clock.
class Recorder {
public:
    /// Makes the folder, or throws a Failure if it cannot be written to.
    Recorder(std::filesystem::path folder, sgf::Warn warn);

    /// The engine, under that name, has made the last move of the game, or has resigned it.
    void note_own_move(const Game& game, Color color, const std::string& name,
                       const std::string& comment);
    void note_opponent(std::string name) { opponent_ = std::move(name); }
    /// Ends the game, as the server has judged it.
    void note_result(const std::string& result);

    /// Writes what has been noted, or a game that has just ended. It warns if it cannot.
    void save(const Game& game);
    /// The same, with whatever the opponent has played since. The next own move starts a game.
    void close(const Game& game);

private:
    struct Entry {
        std::filesystem::path path;
        Color color;  ///< Of the engine's first move.
        Game game;    ///< The tree's main line.
        sgf::Tree tree;
    };

    void open(const Game& game, Color color);
    [[nodiscard]] bool catch_up(const Game& game);

    std::filesystem::path folder_;
    sgf::Warn warn_;
    std::string opponent_;
    std::optional<Entry> open_;
    /// Bridges that share an engine between games, or that reconnect, send a game again.
    std::deque<Entry> unfinished_;
    bool is_saved_ = true;
    bool has_warned_ = false;
};

}  // namespace hayago::gtp

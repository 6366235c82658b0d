#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <iosfwd>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include <hayago/game.hpp>
#include <hayago/terms.hpp>

/// Game records in the Smart Game Format, FF[1] to FF[4].
namespace hayago::sgf {

// Limits on one game. A collection may hold any number of games.
inline constexpr std::size_t kMaxBytes = std::size_t{16} << 20U;  ///< With any text before it.
inline constexpr std::size_t kMaxNesting = 100'000;
inline constexpr std::size_t kMaxMoves = 100'000;
inline constexpr std::size_t kMaxSetupPoints = 100'000;

/// Says what is wrong with a record or a file, and where.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// A stone added (AB, AW) or a point cleared (AE).
struct Placement {
    Point point;
    std::optional<Color> stone;

    friend bool operator==(const Placement&, const Placement&) = default;
};

/// All the changes made to the position between two moves.
struct Setup {
    std::size_t after_moves = 0;  ///< How many moves come before it.
    std::vector<Placement> placements{};
    std::optional<Color> to_move{};

    friend bool operator==(const Setup&, const Setup&) = default;
};

/// The main line of one game. Its points are on the board, but its moves have not been tried.
/// Text is UTF-8.
struct Record {
    Size size{};
    std::optional<double> komi{};  ///< In points, if the record names it.
    std::optional<Rules> rules{};  ///< If the record names a rule set that we know.
    int handicap = 0;              ///< 0, or 2 and more. The stones are in `setups` or `moves`.
    std::string black_player{};
    std::string white_player{};
    std::string result{};         ///< As written, such as "B+R" or "W+3.5".
    std::string comment{};        ///< The first one before any move.
    std::vector<Setup> setups{};  ///< In the order of play.
    std::vector<Move> moves{};
    std::string server{};  ///< Such as "IGS" or "Fox", if it is one whose customs we know.
    /// 0 or 1, if the record says outright that its handicap is so, and has no stones.
    std::optional<int> handicap_without_stones{};

    // What reading has found is no part of the game: it is neither written nor compared.

    std::vector<std::string> warnings{};  ///< Of values that made no sense, and were left out.
    std::string komi_as_written{};        ///< If that was not in points.

    friend bool operator==(const Record& left, const Record& right);
};

/// The first game in `text`. Throws Error.
[[nodiscard]] Record parse(std::string_view text);
[[nodiscard]] Record parse(std::istream& input);
/// The first game in a regular file. Throws Error.
[[nodiscard]] Record load(const std::filesystem::path& path);

/// Reads the games of a collection one at a time, in bounded memory.
class Reader {
public:
    /// `input` must outlive the reader, and should be in binary mode.
    explicit Reader(std::istream& input);
    Reader(const Reader&) = delete;
    Reader(Reader&& other) noexcept;
    Reader& operator=(const Reader&) = delete;
    Reader& operator=(Reader&& other) noexcept;
    ~Reader();

    /// The next game, or nothing at the end. Throws Error for a bad game; the call after that
    /// goes on with the game that follows it.
    [[nodiscard]] std::optional<Record> next();

private:
    struct State;
    std::unique_ptr<State> state_;
};

/// Is told of a flaw that does not stop a record from being used.
using Warn = std::function<void(const std::string& warning)>;

struct ReplayOptions {
    Rules rules{};                 ///< For a record that names none.
    std::optional<double> komi{};  ///< Likewise. Without either, the usual one.
    /// Stops before this move, counting from 1, and gives the turn to its player.
    std::optional<std::size_t> before_move{};
    /// If it is set, a move on a stone replaces it and set-up chains with no liberty come off.
    /// Each such repair starts the history afresh, and is reported here.
    Warn on_repair{};
    /// Set this if `rules` are Chinese by choice. The default gives way to a server's custom.
    bool rules_are_chosen = false;
};

using hayago::Terms;
using hayago::to_string;

/// What a record was played under. Where it is silent the options speak, and then the customs of
/// its server. Throws Error.
[[nodiscard]] Terms terms_of(const Record& record, const ReplayOptions& options = {});

/// Plays a record out under its terms, taking any move on an empty point. Set-up stones in mid-game
/// start the history afresh. Throws Error for a move on a stone or a set-up chain with no liberty.
/// A handicap with no stones goes on the star points if White moves first.
[[nodiscard]] Game replay(const Record& record, const ReplayOptions& options = {});

/// The record of a game, with its result if it is over. Add players and a comment at will.
[[nodiscard]] Record record_of(const Game& game);
/// FF[4] in UTF-8. Throws Error for a record that could not be read back.
[[nodiscard]] std::string to_string(const Record& record);
/// Replaces the file in one step, or throws Error and leaves it as it was.
void save(const std::filesystem::path& path, const Record& record);

}  // namespace hayago::sgf

// The class Game, to which hayago/game.py adds files, pickling and drawing.

#include <cstdint>

#include <hayago/hayago.hpp>
#include <hayago/sgf_tree.hpp>

#include "python/native/bindings.hpp"

namespace hayago::python {
namespace {

/// A name, an index into the flat board, or a row and a column.
using AnyMove = std::variant<std::string, std::int64_t, std::pair<std::int64_t, std::int64_t>>;
using History = std::vector<std::pair<std::string, std::string>>;

class IllegalMove : public std::invalid_argument {
public:
    using std::invalid_argument::invalid_argument;
};

bool is_word(const AnyMove& move, std::string_view word) {
    const auto* const name = std::get_if<std::string>(&move);
    const auto lower = [](char letter) { return letter | ' '; };
    return name != nullptr && std::ranges::equal(*name, word, {}, lower);
}

std::optional<Point> point_of(const AnyMove& move, Size size) {
    if (is_word(move, "pass")) return std::nullopt;
    const auto require = [&](bool is_on_board) {
        if (!is_on_board) throw IllegalMove{"the move is off the " + to_string(size) + " board"};
    };
    if (const auto* const name = std::get_if<std::string>(&move)) {
        const Point point = point_named(*name);
        require(size.contains(point));
        return point;
    }
    if (const auto* const index = std::get_if<std::int64_t>(&move)) {
        require(*index >= 0 && *index <= size.area());
        return point_at(*index, size);
    }
    const auto [row, col] = std::get<2>(move);
    require(row >= 0 && row < size.height && col >= 0 && col < size.width);
    return point_at(row * size.width + col, size);
}

std::vector<std::string> play(Game& game, const AnyMove& asked) {
    if (is_word(asked, "resign")) {
        if (game.phase() != Phase::Playing) throw IllegalMove{"resign: game over"};
        game.resign(game.to_move());
        return {};
    }
    const Move move{game.to_move(), point_of(asked, game.size())};
    const PlayResult result = game.play(move);
    if (result.illegal) throw IllegalMove{to_string(move) + ": " + to_string(*result.illegal)};
    return names_of(result.captured);
}

std::vector<std::string> legal_moves(const Game& game) {
    if (game.phase() != Phase::Playing) return {};
    std::vector<std::string> names = names_of(game.legal_moves(game.to_move()));
    names.emplace_back("pass");
    return names;
}

Array<bool> legal_mask(const Game& game) {
    Array<bool> mask = new_array<bool>({actions(game.size())});
    mark_legal_moves(game, {mask.data(), mask.size()});
    return mask;
}

Array<std::int8_t> board_of(const Game& game) {
    auto board = new_array<std::int8_t>({rows(game.size()), columns(game.size())});
    std::ranges::transform(game.board().grid(), board.data(), [](std::optional<Color> stone) {
        return static_cast<std::int8_t>(int{stone == Color::Black} - int{stone == Color::White});
    });
    return board;
}

History history_of(const Game& game) {
    History history;
    for (const Move move : game.moves()) history.emplace_back(to_string(move.color), name_of(move));
    return history;
}

/// Takes back and plays what it must to have that history.
void follow(Game& game, const History& history) {
    const History own = history_of(game);
    const auto [old_move, new_move] = std::ranges::mismatch(own, history);
    game.take_back(own.end() - old_move);
    for (const auto& [color, name] : std::span{new_move, history.end()}) {
        const Move move{color_named(color), point_of(name, game.size())};
        if (!game.play(move, Enforce::Nothing)) throw IllegalMove{to_string(move)};
    }
}

Marks marks_of(const Game& game, const std::vector<std::string>& dead,
               const std::vector<std::string>& seki) {
    const auto stone_named = [&](const std::string& name) {
        if (const Point point = point_named(name); game.board().at(point)) return point;
        throw std::invalid_argument{"there is no stone on " + name};
    };
    Marks marks;
    std::ranges::transform(dead, std::back_inserter(marks.dead), stone_named);
    std::ranges::transform(seki, std::back_inserter(marks.seki), stone_named);
    return marks;
}

double score_of(const Game& game, const std::vector<std::string>& dead,
                const std::vector<std::string>& seki) {
    if (dead.empty() && seki.empty()) return game.score().margin();
    return count(game, marks_of(game, dead, seki)).margin();
}

std::string finish(Game& game, const std::vector<std::string>& dead,
                   const std::vector<std::string>& seki) {
    if (!game.result()) {
        game.set_marks(marks_of(game, dead, seki));
        game.agree(Color::Black);
        game.agree(Color::White);
    }
    return game.result().value();
}

Game with_terms(Game game, const std::string& rules, std::optional<double> komi, int handicap) {
    const Rules named = required(Rules::named(rules), rules, "rules, such as 'japanese'");
    set_terms(game, settle_terms({named, komi, handicap}, game.start()));
    return game;
}

Game new_game(Size size, const std::string& rules, std::optional<double> komi, int handicap) {
    Game game{size};
    if (handicap >= 2) game.place_handicap(free_handicap(size, handicap));
    return with_terms(std::move(game), rules, komi, handicap);
}

Game replay(const nb::bytes& record, std::optional<std::size_t> before_move) {
    const auto warn = [](const std::string& text) {
        if (PyErr_WarnEx(PyExc_UserWarning, text.c_str(), 2) != 0) throw nb::python_error{};
    };
    const sgf::Record main_line = sgf::parse(view_of(record));
    std::ranges::for_each(main_line.warnings, warn);
    return sgf::replay(main_line, {.before_move = before_move, .on_repair = warn});
}

/// All that `source` holds, with the game as its main line.
nb::bytes merged(const Game& game, const nb::bytes& source,
                 std::optional<std::size_t> before_move) {
    sgf::Collection whole = sgf::parse_collection(view_of(source));
    const sgf::Record record = sgf::main_record(whole.games.front());
    const Game loaded = sgf::replay(record, {.before_move = before_move, .on_repair = [](auto) {}});
    const std::size_t read = std::min(before_move.value_or(SIZE_MAX) - 1, record.moves.size());
    if (!sgf::make_main_line(whole.games.front(), read - loaded.moves().size(), game)) {
        whole.games.insert(whole.games.begin(), sgf::tree_of(sgf::record_of(game)));
    }
    const std::string bytes = sgf::write_collection(whole);
    return nb::bytes{bytes.data(), bytes.size()};
}

void save_record(const std::filesystem::path& path, const nb::bytes& record) {
    const sgf::Collection whole = sgf::parse_collection(view_of(record));
    try {
        sgf::save_collection(path, whole);
    } catch (const sgf::Error& error) {
        PyErr_SetString(PyExc_OSError, error.what());
        throw nb::python_error{};
    }
}

void bind_making(nb::class_<Game>& game_class) {
    game_class.def(nb::init<const Game&>())
        .def_static(
            "_new",
            [](int width, int height, const std::string& rules, std::optional<double> komi,
               int handicap) {
                return new_game({width, height}, rules, komi, handicap);
            },
            "width"_a, "height"_a, "rules"_a, "komi"_a.none(), "handicap"_a)
        .def_static(
            "_set_up",
            [](const std::string& diagram, const std::string& to_move, const std::string& rules,
               std::optional<double> komi) {
                Game game{Board::from_diagram(diagram), color_named(to_move)};
                return with_terms(std::move(game), rules, komi, 0);
            },
            "diagram"_a, "to_move"_a, "rules"_a, "komi"_a.none())
        .def_static("_replay", replay, "record"_a, "before_move"_a.none())
        .def("_merged", merged, "source"_a, "before_move"_a.none())
        .def("_follow", follow)
        .def("_marks", [](const Game& game) {
            return std::pair{names_of(game.marks().dead), names_of(game.marks().seki)};
        });
}

void bind_playing(nb::class_<Game>& game_class) {
    const std::vector<std::string> none;
    game_class
        .def("play", play, "move"_a,
             "Plays for the side to move, and returns the stones that it captures.\n\n"
             "A move is 'D4', 'pass', 'resign', a (row, column) of `board`, or an index into\n"
             "`legal_mask()`. One that is refused raises IllegalMove, and changes nothing.")
        .def(
            "undo",
            [](Game& game, std::size_t count) {
                if (!game.take_back(count)) throw std::out_of_range{"there are too few moves"};
            },
            "count"_a = 1, "Takes back moves, and with them any ending.")
        .def("legal_moves", legal_moves, "The names of the moves that may be played, 'pass' last.")
        .def("legal_mask", legal_mask, "A flag for each point of the flat board, and for the pass.")
        .def(
            "index",
            [](const Game& game, const AnyMove& move) {
                const std::optional<Point> point = point_of(move, game.size());
                return point ? index_of(*point, game.size()) : actions(game.size()) - 1;
            },
            "move"_a, "Where a move is in `legal_mask()`, and in a policy.")
        .def("score", score_of, "dead"_a = none, "seki"_a = none,
             "Black's lead as the board stands. A stone that is named stands for its chain.")
        .def("finish", finish, "dead"_a = none, "seki"_a = none,
             "After two passes, takes off the dead stones and returns the result.")
        .def(
            "to_sgf", [](const Game& game) { return to_string(sgf::record_of(game)); },
            "The game alone, as a record.")
        .def("__str__", [](const Game& game) { return game.board().diagram(); });
}

void bind_looking(nb::class_<Game>& game_class) {
    game_class
        .def_prop_ro("board", board_of, nb::rv_policy::automatic,
                     "A new array, top row first: 1 for Black, -1 for White and 0 for empty.")
        .def_prop_ro(
            "size",
            [](const Game& game) {
                return std::pair{game.size().width, game.size().height};
            },
            "The width and the height.")
        .def_prop_ro(
            "to_move", [](const Game& game) { return to_string(game.to_move()); },
            "'black' or 'white'.")
        .def_prop_ro("moves", history_of, "Each as its colour and its name.")
        .def_prop_ro("rules", [](const Game& game) { return std::string{game.rules().name()}; })
        .def_prop_ro("komi", &Game::komi)
        .def_prop_ro("handicap", &Game::handicap)
        .def_prop_ro(
            "prisoners",
            [](const Game& game) {
                return std::pair{game.prisoners(Color::Black), game.prisoners(Color::White)};
            },
            "The stones that Black has taken, and that White has.")
        .def_prop_ro(
            "is_over", [](const Game& game) { return game.phase() != Phase::Playing; },
            "Whether both have passed, or one has resigned.")
        .def_prop_ro("result", &Game::result, "Such as 'B+2.5' or 'W+R', once it is settled.");
}

}  // namespace

void mark_legal_moves(const Game& game, std::span<bool> mask) {
    if (game.phase() != Phase::Playing) return;
    for (const Point point : game.legal_moves(game.to_move())) {
        mask[index_of(point, game.size())] = true;
    }
    mask.back() = true;
}

void bind_game(nb::module_& module) {
    const nb::exception<IllegalMove> error{module, "IllegalMove", PyExc_ValueError};
    module.def("save_record", save_record,
               nb::sig("def save_record(path: os.PathLike[str], record: bytes, /) -> None"));
    nb::class_<Game> game_class{module, "Game"};
    bind_making(game_class);
    bind_playing(game_class);
    bind_looking(game_class);
}

}  // namespace hayago::python

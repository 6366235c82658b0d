// Many games that take a step together, for hayago/gym.py.

#include <cstdint>

#include "python/native/bindings.hpp"
#include "python/native/unlocked.hpp"

namespace hayago::python {
namespace {

using Actions = nb::ndarray<const std::int64_t, nb::ndim<1>, nb::c_contig, nb::device::cpu>;

/// The mover's stones, the opponent's, whether Black moves, and whether a pass would end the game.
constexpr std::size_t kPlanes = 4;

void observe(const Game& game, std::span<std::int8_t> planes) {
    const std::size_t area = game.size().area();
    const Color mover = game.to_move();
    for (const Color color : {mover, opponent(mover)}) {
        for (const Point stone : game.board().stones(color)) {
            planes[(color == mover ? 0 : area) + index_of(stone, game.size())] = 1;
        }
    }
    std::ranges::fill(planes.subspan(2 * area, area), mover == Color::Black);
    std::ranges::fill(planes.subspan(3 * area, area), game.is_end_offered());
}

class Games {
public:
    Games(Game start, std::size_t count, std::size_t most_moves)
        : start_{std::move(start)}, most_moves_{most_moves}, tables_(count, {start_}) {}

    void reset() {
        const Turn turn{is_busy_};
        std::ranges::fill(tables_, Table{start_});
    }

    /// Each mover's reward, and whether the game has ended. One that had ended starts again.
    std::pair<Array<float>, Array<bool>> step(const Actions& asked) {
        const Turn turn{is_busy_};
        const std::vector<std::int64_t> moves(asked.data(), asked.data() + asked.size());
        if (moves.size() != tables_.size()) throw std::invalid_argument{"each game needs a move"};
        for (const std::int64_t move : moves) {
            if (move >= 0 && move <= start_.size().area()) continue;
            throw std::invalid_argument{"there is no action " + std::to_string(move)};
        }
        const auto rewards = new_array<float>({moves.size()});
        const auto ended = new_array<bool>({moves.size()});
        const Unlocked unlocked;
        for (std::size_t i = 0; i < moves.size(); ++i) {
            rewards.data()[i] = play(tables_[i], point_at(moves[i], start_.size()));
            ended.data()[i] = tables_[i].is_over;
        }
        return {rewards, ended};
    }

    /// The observations, and the legal moves. A game that is over offers only the pass.
    std::pair<Array<std::int8_t>, Array<bool>> look() {
        const Turn turn{is_busy_};
        const Size size = start_.size();
        const auto planes =
            new_array<std::int8_t>({tables_.size(), kPlanes, rows(size), columns(size)});
        const auto masks = new_array<bool>({tables_.size(), actions(size)});
        const Unlocked unlocked;
        const std::size_t each = kPlanes * size.area();
        for (std::size_t i = 0; i < tables_.size(); ++i) {
            observe(tables_[i].game, {planes.data() + i * each, each});
            const std::span mask{masks.data() + i * actions(size), actions(size)};
            mask.back() = true;
            if (!tables_[i].is_over) mark_legal_moves(tables_[i].game, mask);
        }
        return {planes, masks};
    }

    Game game(std::size_t index) {
        const Turn turn{is_busy_};
        return tables_.at(index).game;
    }

private:
    struct Table {
        Game game;
        bool is_over = false;
    };

    float play(Table& table, std::optional<Point> point) const {
        Game& game = table.game;
        if (std::exchange(table.is_over, false)) {
            game = start_;
            return 0;
        }
        const Color mover = game.to_move();
        if (!game.play({mover, point})) game.resign(mover);
        table.is_over = game.phase() != Phase::Playing || game.moves().size() >= most_moves_;
        if (game.phase() == Phase::Resigned) return -1;
        if (!table.is_over) return 0;
        const double lead = game.score().margin() * (mover == Color::Black ? 1 : -1);
        return static_cast<float>(int{lead > 0} - int{lead < 0});
    }

    Game start_;
    std::size_t most_moves_;
    std::vector<Table> tables_;
    bool is_busy_ = false;
};

}  // namespace

void bind_games(nb::module_& module) {
    module.attr("PLANES") = kPlanes;
    nb::class_<Games>{module, "Games"}
        .def(nb::init<Game, std::size_t, std::size_t>())
        .def("reset", &Games::reset)
        .def("step", &Games::step)
        .def("look", &Games::look)
        .def("game", &Games::game);
}

}  // namespace hayago::python

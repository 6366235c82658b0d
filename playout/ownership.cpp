#include "playout/ownership.hpp"

#include <algorithm>
#include <vector>

#include "playout/model/model.hpp"

namespace hayago::playout {

void sample_endings(const Board& board, Color to_move, int playouts, const Settings& settings,
                    const std::function<void(const Grid<std::int8_t>&)>& see) {
    const Position position{board, to_move};
    const Model model{settings};
    const auto simulator = model.make_simulator(board.size(), settings.seed);
    simulator->set_root(position);

    const std::vector<Point> points = board.size().points();
    Grid<std::int8_t> ending{board.size()};
    const int batch_size = simulator->batch_size();
    std::vector<Playout> batch;
    for (; playouts > 0; playouts -= batch_size) {
        batch.resize(std::min(playouts, batch_size));
        for (Playout& playout : batch) playout.wants_owners = true;
        play_from_root(*simulator, batch);
        for (const Playout& playout : batch) {
            for (const Point point : points) {
                ending[point] = playout.owners[position.layout.cell(point)];
            }
            see(ending);
        }
    }
}

}  // namespace hayago::playout

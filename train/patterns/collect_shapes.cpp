#include "train/patterns/collect_shapes.hpp"

#include <algorithm>
#include <bit>
#include <unordered_map>

#include "playout/kernel/kernel.hpp"
#include "playout/prior/shapes.hpp"
#include "train/patterns/descent.hpp"

namespace hayago::train {
namespace {

constexpr std::size_t kMostBuckets = 116'000;
constexpr std::size_t kShapesPerBucket = 7;
/// A shape played in fewer times than this has a weight that is mostly noise.
constexpr int kFewestSightings = 6;

/// Counts shapes, most of which occur only once. Those cost a shared byte and no more.
class ShapeCounts {
public:
    explicit ShapeCounts(std::int64_t moves) : rough_(std::bit_ceil<std::size_t>(16 * moves + 1)) {}

    /// False if the shape is new, and so the larger ones around it are too.
    bool count(ShapeKey key) {
        std::uint8_t& sightings = rough_[static_cast<std::size_t>(key) & (rough_.size() - 1)];
        if (sightings < kRoughLimit) return ++sightings > 1;
        ++exact_.try_emplace(key, kRoughLimit).first->second;
        return true;
    }

    [[nodiscard]] std::vector<std::pair<int, ShapeKey>> commonest_first() const {
        std::vector<std::pair<int, ShapeKey>> shapes;
        for (const auto& [key, sightings] : exact_) {
            if (sightings >= kFewestSightings) shapes.emplace_back(sightings, key);
        }
        std::ranges::sort(shapes, std::greater{});
        return shapes;
    }

private:
    static constexpr int kRoughLimit = 3;

    std::vector<std::uint8_t> rough_;
    std::unordered_map<ShapeKey, int> exact_;
};

}  // namespace

ShapeTable collect_shapes(const Corpus& corpus, const TrainingOptions& options) {
    ShapeCounts counts{corpus.move_count()};
    Random random{options.seed};
    BoardFacts facts;
    ShapeReader reader;
    for_each_game(corpus, "shapes", 1, random, options, [&](const TrainingGame& game, float) {
        const auto board_reader = kernel(best_kernel()).board_reader(game.start.size);
        follow(game, *board_reader, [&](Cell move) {
            if (move.is_none()) return;
            board_reader->read_board(facts);
            reader.set_position(facts);
            for (const std::vector<ShapeKey>& nest : reader.nests(game.start.layout.point(move))) {
                for (const ShapeKey key : nest) {
                    if (!counts.count(key)) break;
                }
            }
        });
    });

    auto shapes = counts.commonest_first();
    shapes.resize(std::min(shapes.size(), kMostBuckets * kShapesPerBucket));
    ShapeTable table;
    table.buckets.resize(std::clamp<std::size_t>(shapes.size() / 4, 1, kMostBuckets));
    for (const auto& shape : shapes) table.insert(shape.second);
    return table;
}

}  // namespace hayago::train

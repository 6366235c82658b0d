#include "playout/training/harvest.hpp"

#include <algorithm>
#include <bit>
#include <unordered_map>

#include "playout/kernel/kernel.hpp"
#include "playout/prior/shapes.hpp"
#include "playout/training/descent.hpp"

namespace hayago::playout {
namespace {

constexpr std::size_t kMostBuckets = 116'000;
constexpr std::size_t kShapesPerBucket = 7;
/// A shape played in fewer times than this has a weight that is mostly noise.
constexpr int kFewestSightings = 6;

/// Counts shapes, most of which occur only once. Those cost a shared byte and no more.
class Census {
public:
    explicit Census(std::int64_t moves) : rough_(std::bit_ceil<std::size_t>(16 * moves + 1)) {}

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

ShapeTable harvest_shapes(const Corpus& corpus, const TrainingOptions& options) {
    Census census{corpus.move_count()};
    Random random{options.seed};
    Survey survey;
    ShapeReader reader;
    for_each_lesson(corpus, "shapes", 1, random, options, [&](const Lesson& game, float) {
        const auto surveyor = kernel(best_kernel()).surveyor(game.start.size);
        follow(game, *surveyor, [&](Cell move) {
            if (move.is_none()) return;
            surveyor->survey(survey);
            reader.set_position(survey);
            for (const std::vector<ShapeKey>& nest : reader.nests(game.start.layout.point(move))) {
                for (const ShapeKey key : nest) {
                    if (!census.count(key)) break;
                }
            }
        });
    });

    auto shapes = census.commonest_first();
    shapes.resize(std::min(shapes.size(), kMostBuckets * kShapesPerBucket));
    ShapeTable table;
    table.buckets.resize(std::clamp<std::size_t>(shapes.size() / 4, 1, kMostBuckets));
    for (const auto& shape : shapes) table.insert(shape.second);
    return table;
}

}  // namespace hayago::playout

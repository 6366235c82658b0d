#include "playout/evaluate/cache.hpp"

#include <bit>
#include <cmath>
#include <mutex>
#include <tuple>
#include <utility>
#include <vector>

#include "playout/core/random.hpp"
#include "playout/core/recent.hpp"
#include "playout/evaluate/packed_priors.hpp"

namespace hayago::playout {
namespace {

/// An evaluator's whole answer, but for the playout.
struct Answer {
    static constexpr float kOwned = 127;

    float win_rate = 0;
    float score = 0;
    PackedPriors priors;
    std::vector<std::int8_t> ownership;

    void take_from(const Leaf& leaf, Layout layout) {
        win_rate = leaf.win_rate;
        score = leaf.score;
        priors.assign(layout, leaf.priors);
        ownership.resize(layout.cells());
        std::transform(
            leaf.ownership.begin(), leaf.ownership.begin() + layout.cells(), ownership.begin(),
            [](float owner) {
                return static_cast<std::int8_t>(kOwned * owner + std::copysign(0.5F, owner));
            });
    }

    void give_to(Leaf& leaf, std::vector<RatedMove>& moves) const {
        leaf.win_rate = win_rate;
        leaf.score = score;
        priors.unpack(moves);
        leaf.priors = moves;
        leaf.playout = {};
        std::ranges::transform(ownership, leaf.ownership.begin(), [](std::int8_t owner) {
            return static_cast<float>(owner) / kOwned;
        });
    }
};

using Cache = Recent<Answer>;

/// A program nearly always asks for the same one, and only the last is kept for it.
std::shared_ptr<Cache> cache_for(const Factory& factory) {
    const Settings& settings = factory.settings();
    auto source = std::tuple{settings.network, settings.weights, settings.policy, factory.tuning()};
    static std::mutex mutex;
    static decltype(source) last_source;
    static std::shared_ptr<Cache> last;

    const std::scoped_lock lock{mutex};
    if (!last || source != last_source) last = std::make_shared<Cache>(8192);
    last_source = std::move(source);
    return last;
}

class CachedEvaluator final : public Evaluator {
public:
    CachedEvaluator(std::unique_ptr<Evaluator> evaluator, const Factory& factory, Size size)
        : evaluator_{std::move(evaluator)},
          cache_{cache_for(factory)},
          board_{factory.make_board_reader(size)},
          salt_{mixed(factory.settings().seed, size.width, size.height)} {}

    [[nodiscard]] int batch_size() const override { return evaluator_->batch_size(); }
    [[nodiscard]] int playouts_per_leaf() const override { return evaluator_->playouts_per_leaf(); }

    [[nodiscard]] int unseen_points() const override { return evaluator_->unseen_points(); }

    void set_root(const Root& root) override {
        root_ = &root;
        evaluator_->set_root(root);
        board_->set_root(root.position());
    }

    void evaluate(std::span<Leaf> leaves) override {
        if (requests_.size() < leaves.size()) requests_.resize(leaves.size());
        for (std::size_t i = 0; i < leaves.size(); ++i) look_up(leaves[i], requests_[i]);
        evaluator_->evaluate(leaves);
        for (std::size_t i = 0; i < leaves.size(); ++i) {
            Leaf& leaf = leaves[i];
            if (leaf.wants_anything()) {
                answer_.take_from(leaf, root_->position().layout);
                answer_.give_to(leaf, requests_[i].priors);
                cache_->swap_in(leaf.seed.value(), answer_);
            }
            std::tie(leaf.wants_priors, leaf.wants_value, leaf.wants_ownership) =
                requests_[i].wants;
        }
    }

private:
    struct Request {
        std::tuple<bool, bool, bool> wants;
        std::vector<RatedMove> priors;
    };

    /// Leaves it wanting nothing if it is answered, and everything if not.
    void look_up(Leaf& leaf, Request& request) {
        request.wants = {leaf.wants_priors, leaf.wants_value, leaf.wants_ownership};
        if (!leaf.wants_anything()) return;
        board_->go_to(leaf.line);
        const auto [bonus, is_territory] = root_->count_after(leaf.line);
        leaf.seed = mixed(salt_ + evaluator_->unseen_points(), board_->situation(),
                          std::bit_cast<std::uint32_t>(bonus),
                          std::bit_cast<std::uint32_t>(root_->score(leaf.line, 0)), is_territory,
                          root_->taxes_groups());
        const bool is_found = cache_->find(*leaf.seed, answer_);
        if (is_found) answer_.give_to(leaf, request.priors);
        leaf.wants_priors = leaf.wants_value = leaf.wants_ownership = !is_found;
    }

    std::unique_ptr<Evaluator> evaluator_;
    std::shared_ptr<Cache> cache_;
    std::unique_ptr<BoardReader> board_;
    std::uint64_t salt_;
    const Root* root_ = nullptr;
    std::vector<Request> requests_;
    Answer answer_;
};

}  // namespace

std::unique_ptr<Evaluator> with_cache(std::unique_ptr<Evaluator> evaluator, const Factory& factory,
                                      Size size) {
    return std::make_unique<CachedEvaluator>(std::move(evaluator), factory, size);
}

}  // namespace hayago::playout

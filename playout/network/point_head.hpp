#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <span>
#include <vector>

#include "playout/network/network.hpp"
#include "playout/tensor/multiply_add.hpp"

namespace hayago::playout::HAYAGO_KERNEL {

/// One output of the layer on each point, with 16-bit weights.
class PointHead {
public:
    /// Activations come in units of `step`, and their groups lie `stride` apart.
    PointHead(const Dense& layer, std::size_t output, float step, int stride)
        : weights_(layer.weights.size() / 2 / kGroup),
          stride_{stride},
          bias_{layer.biases[output]} {
        float largest = 1e-6F;
        for (const float weight : layer.weights) largest = std::max(largest, std::abs(weight));
        const float unit = largest / 30'000;
        for (std::size_t i = 0; i < layer.weights.size() / 2; ++i) {
            weights_[i / kGroup][i % kGroup] =
                static_cast<std::int16_t>(std::lround(layer.weights[2 * i + output] / unit));
        }
        scale_ = unit * step;
    }

    void run(const Group<std::int16_t>* image, std::span<const int> places,
             std::vector<float>& outputs) const {
        outputs.resize(places.size() + kLanes);
        std::array<int, kLanes> last{};  // Any place will do for the lanes past the end.
        std::ranges::copy(places.last(places.size() % kLanes), last.begin());
        for (std::size_t i = 0; i < places.size(); i += kLanes) {
            const int* next = i + kLanes <= places.size() ? &places[i] : last.data();
            const auto sums = Integers(sums_at<kLanes>(image, next));
            store(&outputs[i], __builtin_convertvector(sums, Floats) * scale_ + bias_);
        }
        outputs.resize(places.size());
    }

private:
    /// Shares the lanes out among `Count` points. Each point's lanes add up to its sum.
    template <int Count>
    [[gnu::always_inline]] Sums sums_at(const Group<std::int16_t>* image, const int* places) const {
        if constexpr (Count > 1) {
            const auto [even, odd] = unzip(sums_at<Count / 2>(image, places),
                                           sums_at<Count / 2>(image, places + Count / 2));
            return even + odd;
        } else {
            Partial sums{};
            const Group<std::int16_t>* point = image + *places;
            for (const Group<std::int16_t>& weights : weights_) {
                for (int i = 0; i < kGroup; i += 2 * kLanes) {
                    multiply_add(sums, load<Pairs>(&weights[i]), load<Pairs>(&(*point)[i]));
                }
                point += stride_;
            }
            return total(sums);
        }
    }

    std::vector<Group<std::int16_t>> weights_;
    int stride_;
    float scale_;
    float bias_;
};

}  // namespace hayago::playout::HAYAGO_KERNEL

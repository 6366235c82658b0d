#pragma once

// The steps that stay in floats. This is compiled once for each kernel.

#include <algorithm>
#include <cmath>
#include <span>
#include <vector>

#include "playout/tensor/products.hpp"

namespace hayago::playout::tensor::HAYAGO_KERNEL {

/// To a few parts in a million. It levels off beyond -40 and 20, so that its square stays a normal
/// float.
inline Floats exponential(Floats x) {
    x = kLarger(x, Floats{} - 40);
    x = (x < 20 ? x : Floats{} + 20) * 1.442695041F;
    const Floats rounded = x + kRounder;
    const Floats rest = (x - (rounded - kRounder)) * 0.693147181F;
    Floats series = Floats{} + 1.F / 120;
    for (const float factor : {1.F / 24, 1.F / 6, 0.5F, 1.F, 1.F}) series = series * rest + factor;
    return Floats(Sums(series) + (Sums(rounded) << 23U));
}

template <Activation kKind>
Floats activate(Floats x) {
    if constexpr (kKind == Activation::Relu) return kLarger(x, Floats{});
    if constexpr (kKind == Activation::Identity) return x;
    const Floats power = exponential(x);
    // For Mish, tanh(log(1 + power)).
    if constexpr (kKind == Activation::Mish) {
        const Floats odds = power * (power + 2);
        return x * (odds / (odds + 2));
    }
    return x * (power / (power + 1));
}

template <Activation kKind>
void normalize_as(const Normalize& step, const Tensor& from, Tensor& to) {
    const int width = from.width();
    const auto gain_for = [&](float squares, int rows) {
        return 1 / std::sqrt(squares / static_cast<float>(rows * step.channels) + step.epsilon);
    };
    float gain = 1;
    if (step.spread == Spread::WholeGrid) {
        float squares = 0;
        for (int row = 0; row < from.count(); ++row) squares += sum_of_squares(from[row], width);
        gain = gain_for(squares, from.count());
    }
    to.reshape(from.count(), width);
    const float* const scales = step.scales.data();
    const float* const biases = step.biases.data();
    for (int row = 0; row < from.count(); ++row) {
        const float* const before = from[row];
        float* const after = to[row];
        if (step.spread == Spread::EachPoint) gain = gain_for(sum_of_squares(before, width), 1);
        for (int i = 0; i < width; i += kLanes) {
            store(after + i,
                  activate<kKind>(load<Floats>(before + i) * gain * load<Floats>(scales + i) +
                                  load<Floats>(biases + i)));
        }
    }
}

inline void normalize(const Normalize& step, const Tensor& from, Tensor& to) {
    switch (step.activation) {
        case Activation::Identity: return normalize_as<Activation::Identity>(step, from, to);
        case Activation::Relu: return normalize_as<Activation::Relu>(step, from, to);
        case Activation::Mish: return normalize_as<Activation::Mish>(step, from, to);
        case Activation::Silu: return normalize_as<Activation::Silu>(step, from, to);
    }
}

inline void pool(const Pool& step, const Tensor& from, Tensor& to) {
    to.reshape(1, padded(static_cast<int>(step.summaries.size()) * step.channels));
    std::fill_n(to[0], to.width(), 0.F);
    for (int first = 0; first < step.channels; first += kLanes) {
        Floats mean{};
        auto maximum = load<Floats>(from[0] + first);
        for (int row = 0; row < from.count(); ++row) {
            mean += load<Floats>(from[row] + first);
            maximum = kLarger(maximum, load<Floats>(from[row] + first));
        }
        mean /= static_cast<float>(from.count());
        float* place = to[0] + first;
        for (const auto [is_maximum, factor] : step.summaries) {
            const Floats summary = (is_maximum ? maximum : mean) * factor(from.count());
            std::memcpy(place, &summary, sizeof(float) * std::min(kLanes, step.channels - first));
            place += step.channels;
        }
    }
}

/// `from` has one row, or as many as `to`.
template <class Combine>
void combine_into(Tensor& to, const Tensor& from, Combine combine) {
    for (int row = 0; row < to.count(); ++row) {
        const float* const other = from[row % from.count()];
        float* const place = to[row];
        for (int i = 0, width = to.width(); i < width; i += kLanes) {
            store(place + i, combine(load<Floats>(place + i), load<Floats>(other + i)));
        }
    }
}

class PlainConvolver {
public:
    /// `width` is the grid's, or one for a tensor of one row.
    void convolve(const ConvolvePlainly& step, int width, const Tensor& from, Tensor& to) {
        find_inputs(from, width, step.inputs);
        to.reshape(from.count(), step.weights.width());
        const int height = from.count() / width;
        const int reach = step.side / 2;
        parts_.resize(step.weights.count());
        for (int point = 0; point < from.count(); ++point) {
            const int row = point / width;
            const int col = point % width;
            Part* end = parts_.data();
            // The inputs of neighbours in one row lie together.
            for (int y = std::max(row - reach, 0); y <= std::min(row + reach, height - 1); ++y) {
                const int first_tap = (y - row + reach) * step.side + reach - col;
                const int last = starts_[y * width + std::min(col + reach + 1, width)];
                for (int i = starts_[y * width + std::max(col - reach, 0)]; i < last; ++i) {
                    *end++ = {step.weights[first_tap * step.inputs + inputs_[i].place],
                              inputs_[i].value};
                }
            }
            add_up({parts_.data(), end}, to[point], to.width(), step.store);
        }
    }

private:
    struct Input {
        int place;  ///< Among the channels of its whole row of the grid.
        float value;
    };

    struct Part {
        const float* weights;
        float value;
    };

    /// Lists those that are not zero, point by point.
    void find_inputs(const Tensor& from, int width, int channels) {
        inputs_.clear();
        starts_.assign(1, 0);
        for (int point = 0; point < from.count(); ++point) {
            for (int channel = 0; channel < channels; ++channel) {
                const float value = from[point][channel];
                if (value != 0) inputs_.push_back({point % width * channels + channel, value});
            }
            starts_.push_back(static_cast<int>(inputs_.size()));
        }
    }

    static void add_up(std::span<const Part> parts, float* to, int outputs, Store how) {
        for (int first = 0; first < outputs; first += kBlock) {
            using Block = std::array<Floats, kBlock / kLanes>;
            Block sums = how == Store::Add ? load<Block>(to + first) : Block{};
            for (const auto [weights, value] : parts) {
#pragma GCC unroll 8
                for (int i = 0; i < kBlock / kLanes; ++i) {
                    sums[i] += value * load<Floats>(weights + first + i * kLanes);
                }
            }
#pragma GCC unroll 8
            for (int i = 0; i < kBlock / kLanes; ++i) store(to + first + i * kLanes, sums[i]);
        }
    }

    std::vector<Input> inputs_;
    std::vector<int> starts_;
    std::vector<Part> parts_;  ///< Of one point's sum.
};

}  // namespace hayago::playout::tensor::HAYAGO_KERNEL

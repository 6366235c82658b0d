#pragma once

#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

#include "playout/network/inference.hpp"
#include "playout/network/network.hpp"

namespace hayago {

/// Whether activations are exact, as the trainer's are, or rounded to bytes, as the engine's are.
enum class Activations : bool { Exact, Rounded };

/// The network in plain floats: slow, and easy to check.
class ReferenceNetwork final : public playout::Inference {
public:
    ReferenceNetwork(Size size, const playout::OwnNetwork& network,
                     Activations activations = Activations::Exact)
        : size_{size}, network_{network}, activations_{activations} {}

    const playout::NetworkOutputs& run(const playout::NetworkInputs& inputs) override {
        Image planes;
        for (const auto& [bytes] : inputs.points) planes.emplace_back(bytes.begin(), bytes.end());
        Image stream = convolve(network_.stem, planes, 1);
        for (const playout::OwnNetwork::Residual& block : network_.trunk) {
            const Image active = activate(stream);
            Image inner = convolve(block.first, active, kStep);
            if (block.context) {
                const Values context = apply(*block.context, pool(active, inputs));
                for (Values& point : inner) add(context, point);
            }
            const Image change = convolve(block.second, activate(inner), kStep);
            for (std::size_t i = 0; i < stream.size(); ++i) add(change[i], stream[i]);
        }
        run_heads(activate(stream), inputs);
        return outputs_;
    }

private:
    using Values = std::vector<float>;
    using Image = std::vector<Values>;  ///< By point, and then by channel.

    static constexpr float kFull = playout::NetworkInputs::kFull;
    static constexpr float kStep = playout::OwnNetwork::kCeiling / kFull;

    static void add(const Values& change, Values& values) {
        for (std::size_t i = 0; i < values.size(); ++i) values[i] += change[i];
    }

    /// `step` is the input that the layer's scales count as 1.
    [[nodiscard]] Image convolve(const playout::Convolution& layer, const Image& image,
                                 float step) const {
        Image result(image.size(), layer.biases());
        Values weights(layer.inputs());
        for (int output = 0; output < layer.outputs(); ++output) {
            for (int tap = 0; tap < 9; ++tap) {
                for (int input = 0; input < layer.inputs(); ++input) {
                    weights[input] = static_cast<float>(layer.weight(output, tap, input)) *
                                     layer.scales()[output] / step;
                }
                for (int i = 0; i < size_.area(); ++i) {
                    const Point from{i % size_.width + tap % 3 - 1, i / size_.width + tap / 3 - 1};
                    if (!size_.contains(from)) continue;
                    const Values& values = image[from.row * size_.width + from.col];
                    result[i][output] +=
                        std::inner_product(values.begin(), values.end(), weights.begin(), 0.F);
                }
            }
        }
        return result;
    }

    [[nodiscard]] Image activate(Image image) const {
        for (Values& point : image) {
            for (float& value : point) {
                value = std::clamp(value, 0.F, playout::OwnNetwork::kCeiling);
                if (activations_ == Activations::Rounded) value = kStep * std::rint(value / kStep);
            }
        }
        return image;
    }

    static Values apply(const playout::Dense& layer, const Values& inputs) {
        Values sums = layer.biases;
        for (std::size_t i = 0; i < layer.weights.size(); ++i) {
            sums[i % sums.size()] += layer.weights[i] * inputs.at(i / sums.size());
        }
        return sums;
    }

    static Values pool(const Image& image, const playout::NetworkInputs& inputs) {
        const std::size_t channels = image.front().size();
        Values pooled(2 * channels);
        for (const Values& point : image) {
            for (std::size_t i = 0; i < channels; ++i) {
                pooled[i] += point[i] / static_cast<float>(image.size());
                pooled[channels + i] = std::max(pooled[channels + i], point[i] / 4);
            }
        }
        for (const float scalar : inputs.scalars) pooled.push_back(scalar);
        return pooled;
    }

    void run_heads(const Image& active, const playout::NetworkInputs& inputs) {
        const auto area = static_cast<float>(size_.area());
        const float side = std::sqrt(area);
        outputs_ = {};
        float count = inputs.bonus;
        float doubt = 1;
        for (std::size_t i = 0; i < active.size(); ++i) {
            const Values point = apply(network_.points, active[i]);
            const float byte = inputs.points[i][playout::Plane::LogPrior];
            const float log_prior = playout::NetworkInputs::kLogPriorRange * (byte / kFull - 1);
            outputs_.logits.push_back(point[0] + network_.trust * log_prior);
            const float owner = outputs_.ownership.emplace_back(std::tanh(point[1]));
            count += owner;
            doubt -= owner * owner / area;
        }
        Values overview = pool(active, inputs);
        overview.push_back(std::tanh((count - inputs.unseen) / side));
        overview.push_back(doubt);
        Values hidden = apply(network_.hidden, overview);
        for (float& value : hidden) value = std::max(value, 0.F);
        const Values summary = apply(network_.summary, hidden);

        outputs_.pass_logit = 2 * summary[0] - 6;
        outputs_.lead = count + summary[1] * std::sqrt(side);
        const float sharpness = std::exp(std::clamp(summary[2], -4.F, 4.F) + 1);
        const float logit = 2 * std::asinh(outputs_.lead / side * sharpness) + summary[3];
        outputs_.win_rate = 1 / (1 + std::exp(-logit));
    }

    Size size_;
    const playout::OwnNetwork& network_;
    Activations activations_;
    playout::NetworkOutputs outputs_;
};

}  // namespace hayago

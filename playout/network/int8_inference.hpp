#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include "playout/network/convolver.hpp"
#include "playout/network/inference.hpp"

namespace hayago::playout::HAYAGO_KERNEL {

/// Sums are of integers, or of floats in a fixed order, so every kernel gives the same bits.
template <int TileSide>
class Int8Inference final : public Inference {
public:
    Int8Inference(Size size, const Network& network)
        : network_{network},
          groups_{network.channels() / kGroup},
          convolver_{size, network.channels()},
          planes_{Convolver<TileSide>::blank_image(NetworkInputs::kPlanes)},
          active_{Convolver<TileSide>::blank_image(network.channels())},
          inner_{active_},
          move_head_{network.points, 0},
          owner_head_{network.points, 1} {
        outputs_.logits.resize(size.area());
        outputs_.ownership.resize(size.area());
    }

    const NetworkOutputs& run(const NetworkInputs& inputs) override {
        const std::span<const int> places = convolver_.places();
        for (std::size_t i = 0; i < places.size(); ++i) {
            const NetworkInputs::Planes planes = inputs.points[i];
            std::ranges::copy(planes.bytes, planes_[places[i]].begin());
        }
        convolver_.template run<Stream::Start>(network_.stem, network_.stem.biases(), planes_,
                                               active_);
        for (const Network::Residual& block : network_.trunk) {
            biases_ = block.first.biases();
            if (block.context) {
                pool(inputs);
                add_dense(*block.context, pooled_, biases_);
            }
            convolver_.template run<Stream::Ignore>(block.first, biases_, active_, inner_);
            convolver_.template run<Stream::Add>(block.second, block.second.biases(), inner_,
                                                 active_);
        }
        read_points(inputs);
        summarize(inputs);
        return outputs_;
    }

private:
    static constexpr int kPlaces = Convolver<TileSide>::kPlaces;
    static constexpr float kStep = Network::kCeiling / NetworkInputs::kFull;

    /// One output of the layer on each point, with 16-bit weights.
    class PointHead {
    public:
        PointHead(const Dense& layer, std::size_t output)
            : weights_(layer.weights.size() / 2 / kGroup), bias_{layer.biases[output]} {
            float largest = 1e-6F;
            for (const float weight : layer.weights) largest = std::max(largest, std::abs(weight));
            const float unit = largest / 30'000;
            for (std::size_t i = 0; i < layer.weights.size() / 2; ++i) {
                weights_[i / kGroup][i % kGroup] =
                    static_cast<std::int16_t>(std::lround(layer.weights[2 * i + output] / unit));
            }
            scale_ = unit * kStep;
        }

        [[nodiscard]] float at(const Group<std::int16_t>* point) const {
            std::int32_t sum = 0;
            for (const Group<std::int16_t>& weights : weights_) {
                for (int i = 0; i < kGroup; ++i) sum += weights[i] * (*point)[i];
                point += kPlaces;
            }
            return static_cast<float>(sum) * scale_ + bias_;
        }

    private:
        std::vector<Group<std::int16_t>> weights_;
        float scale_;
        float bias_;
    };

    static void add_dense(const Dense& layer, std::span<const float> inputs,
                          std::span<float> sums) {
        for (std::size_t i = 0; i < sums.size(); ++i) sums[i] += layer.biases[i];
        const float* weights = layer.weights.data();
        for (const float input : inputs) {
            for (float& sum : sums) sum += input * *weights++;
        }
    }

    /// Lists each channel's mean over the board, a quarter of its maximum, and the scalars.
    void pool(const NetworkInputs& inputs) {
        const int channels = network_.channels();
        const float per_point = kStep / static_cast<float>(inputs.points.size());
        pooled_.resize(std::size_t{2} * channels);
        for (int group = 0; group < groups_; ++group) {
            Group<std::int32_t> sums{};
            Group<std::int16_t> peaks{};
            for (const int place : convolver_.places()) {
                const Group<std::int16_t> point = active_[group * kPlaces + place];
                for (int i = 0; i < kGroup; ++i) {
                    sums[i] += point[i];
                    peaks[i] = peaks[i] > point[i] ? peaks[i] : point[i];
                }
            }
            for (int i = 0; i < kGroup; ++i) {
                pooled_[group * kGroup + i] = per_point * static_cast<float>(sums[i]);
                pooled_[channels + group * kGroup + i] = kStep / 4 * static_cast<float>(peaks[i]);
            }
        }
        for (const float scalar : inputs.scalars) pooled_.push_back(scalar);
    }

    /// Within 0.0001 of tanh, in a form that compiles to vector code.
    static float squashed(float value) {
        const float x = std::min(std::max(value, -4.97F), 4.97F);
        const float x2 = x * x;
        return x * (135135 + x2 * (17325 + x2 * (378 + x2))) /
               (135135 + x2 * (62370 + x2 * (3150 + x2 * 28)));
    }

    void read_points(const NetworkInputs& inputs) {
        const float trust = network_.trust * NetworkInputs::kLogPriorRange / NetworkInputs::kFull;
        const std::span<const int> places = convolver_.places();
        for (std::size_t i = 0; i < places.size(); ++i) {
            const Group<std::int16_t>* point = &active_[places[i]];
            const int log_prior = inputs.points[i][Plane::LogPrior] - NetworkInputs::kFull;
            outputs_.logits[i] = move_head_.at(point) + trust * static_cast<float>(log_prior);
            outputs_.ownership[i] = owner_head_.at(point);
        }
        for (float& owner : outputs_.ownership) owner = squashed(owner);
    }

    /// The lead is the sum of ownership with a correction, and the win rate follows from the lead.
    void summarize(const NetworkInputs& inputs) {
        const auto area = static_cast<float>(inputs.points.size());
        const float side = std::sqrt(area);
        float count = inputs.bonus;
        float certainty = 0;
        for (const float owner : outputs_.ownership) {
            count += owner;
            certainty += owner * owner;
        }
        pool(inputs);
        pooled_.push_back(squashed(count / side));
        pooled_.push_back(1 - certainty / area);

        std::array<float, Network::kHidden> hidden{};
        add_dense(network_.hidden, pooled_, hidden);
        for (float& value : hidden) value = std::max(value, 0.F);
        std::array<float, 4> summary{};
        add_dense(network_.summary, hidden, summary);
        const auto [passing, correction, sharpness, tilt] = summary;

        outputs_.pass_logit = 2 * passing - 6;
        outputs_.lead = count + correction * std::sqrt(side);
        const float ahead = outputs_.lead / side * std::exp(std::clamp(sharpness, -4.F, 4.F) + 1);
        outputs_.win_rate = 1 / (1 + std::exp(-2 * std::asinh(ahead) - tilt));
    }

    const Network& network_;
    int groups_;
    Convolver<TileSide> convolver_;
    Image planes_;
    Image active_;  ///< The residual stream, activated.
    Image inner_;   ///< Between the two convolutions of a block.
    PointHead move_head_;
    PointHead owner_head_;
    std::vector<float> biases_;
    std::vector<float> pooled_;
    NetworkOutputs outputs_;
};

}  // namespace hayago::playout::HAYAGO_KERNEL

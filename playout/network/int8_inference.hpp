#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include "playout/network/convolver.hpp"
#include "playout/network/inference.hpp"
#include "playout/network/point_head.hpp"

namespace hayago::playout::HAYAGO_KERNEL {

/// Sums are of integers, or of floats in a fixed order, so every kernel gives the same bits.
template <int TileSide>
class Int8Inference final : public Inference {
public:
    Int8Inference(Size size, const OwnNetwork& network)
        : network_{network},
          convolver_{size, network.channels()},
          planes_{Convolver<TileSide>::blank_image(NetworkInputs::kPlanes)},
          active_{Convolver<TileSide>::blank_image(network.channels())},
          inner_{active_},
          move_head_{network.points, 0, kStep, kPlaces},
          owner_head_{network.points, 1, kStep, kPlaces} {}

    const NetworkOutputs& run(const NetworkInputs& inputs) override {
        const std::span<const int> places = convolver_.places();
        for (std::size_t i = 0; i < places.size(); ++i) {
            using Bytes [[gnu::vector_size(kGroup)]] = std::uint8_t;
            using Wide [[gnu::vector_size(2 * kGroup)]] = std::int16_t;
            Bytes bytes;
            std::memcpy(&bytes, &inputs.points[i], sizeof bytes);
            const auto wide = __builtin_convertvector(bytes, Wide);
            std::memcpy(&planes_[places[i]], &wide, sizeof wide);
        }
        convolver_.template run<Stream::Start>(network_.stem, network_.stem.biases(), planes_,
                                               active_);
        for (const OwnNetwork::Residual& block : network_.trunk) {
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
    static constexpr float kStep = OwnNetwork::kCeiling / NetworkInputs::kFull;

    static void add_dense(const Dense& layer, std::span<const float> inputs,
                          std::span<float> sums) {
        for (std::size_t i = 0; i < sums.size(); ++i) sums[i] += layer.biases[i];
        if (sums.size() % kLanes == 0) {
            add_products<Floats, kLanes>(layer, inputs, sums);
        } else {
            add_products<float, 1>(layer, inputs, sums);
        }
    }

    template <class Part, std::size_t Length>
    static void add_products(const Dense& layer, std::span<const float> inputs,
                             std::span<float> sums) {
        for (std::size_t first = 0; first < sums.size(); first += Length) {
            auto part = load<Part>(&sums[first]);
            for (std::size_t i = 0; i < inputs.size(); ++i) {
                part += inputs[i] * load<Part>(&layer.weights[i * sums.size() + first]);
            }
            store(&sums[first], part);
        }
    }

    /// Lists each channel's mean over the board, a quarter of its maximum, and the scalars.
    void pool(const NetworkInputs& inputs) {
        const int channels = network_.channels();
        const float per_point = kStep / static_cast<float>(inputs.points.size());
        pooled_.resize(std::size_t{2} * channels);
        for (int first = 0; first < channels; first += 2 * kLanes) {
            const Group<std::int16_t>* image = &active_[first / kGroup * kPlaces];
            Sums both{};
            Sums odd{};
            Pairs peaks{};
            for (const int place : convolver_.places()) {
                const auto point = load<Pairs>(&image[place][first % kGroup]);
                both += Sums(point);
                odd += Sums(point) >> 16;
                peaks = peaks > point ? peaks : point;
            }
            const std::array sums{both - (odd << 16), odd};
            for (int i = 0; i < 2 * kLanes; ++i) {
                const std::uint32_t sum = sums[i % 2][i / 2];
                pooled_[first + i] = per_point * static_cast<float>(sum);
                pooled_[channels + first + i] = kStep / 4 * static_cast<float>(peaks[i]);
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
        move_head_.run(active_.data(), convolver_.places(), outputs_.logits);
        owner_head_.run(active_.data(), convolver_.places(), outputs_.ownership);
        for (std::size_t i = 0; i < outputs_.logits.size(); ++i) {
            const int log_prior = inputs.points[i][Plane::LogPrior] - NetworkInputs::kFull;
            outputs_.logits[i] += trust * static_cast<float>(log_prior);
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
        pooled_.push_back(squashed((count - inputs.unseen) / side));
        pooled_.push_back(1 - certainty / area);

        std::array<float, OwnNetwork::kHidden> hidden{};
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

    const OwnNetwork& network_;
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

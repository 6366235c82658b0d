// The trunk of network/model.py, forward and backward, in bytes. network/fast_trunk.py loads it.
// Errors are rounded to bytes at random, so that even the smallest is right on average.

#include <algorithm>
#include <cmath>
#include <numeric>
#include <random>

#include "train/trunk/products.hpp"

namespace hayago::train::trunk {

/// Layer 0 is the stem, and each block has two more. All have the same number of channels.
struct Job {
    int positions;  ///< A multiple of `kQuad`.
    int height;
    int width;
    int channels;
    int layers;
    int seed;
    const float* scalars;
    const float* contexts;       ///< By context, feature and channel. The last feature is always 1.
    const std::int8_t* filters;  ///< Going backward, turned round.
    const float* scales;
    const float* biases;  ///< Going backward, what takes `kZero` out of the sums.
    std::uint8_t* tape;   ///< Each position's input image for each layer. The stem's is given.
    float* stream;        ///< What the trunk gives or, going backward, its error.
    float* filter_gradients;
    float* bias_gradients;
    float* context_gradients;
};

namespace {

constexpr int kScalars = 8;
constexpr int kFull = 127;
constexpr float kStep = 6.F / kFull;  // What an activation of 1 stands for.
constexpr int kZero = 128;            // The byte for no error.

/// Calls `visit(index in the points, index in an image, channel)`, in a way that vectorizes.
template <class Visit>
void for_each_value(const Grid& grid, Visit visit) {
    const int channels = grid.channels;
    const int points = grid.points;
    const int* places = grid.places.data();
    for (int first = 0; first < channels; first += kGroup) {
        for (int point = 0; point < points; ++point) {
            const std::ptrdiff_t index = point * channels + first;
            const std::ptrdiff_t place = places[point] + first;
#pragma omp simd simdlen(32)
            for (std::ptrdiff_t i = 0; i < kGroup; ++i) visit(index + i, place + i, first + i);
        }
    }
}

class Pass {
public:
    explicit Pass(const Job& job)
        : job_{job},
          grid_{job.height, job.width, job.channels},
          channels_{job.channels},
          values_{grid_.points * channels_},
          feature_count_{2 * channels_ + kScalars + 1},
          results_(grid_.places.size() * channels_) {}

    void forward(int position) {
        float* stream = job_.stream + position * values_;
        const float* results = results_.data();
        apply(position, 0, biases(0));
        std::copy_n(results, values_, stream);
        for (int layer = 1; layer < job_.layers; layer += 2) {
            activate(stream, image(position, layer));
            apply(position, layer, biases_in_context(position, layer).data());
            activate(results, image(position, layer + 1));
            apply(position, layer + 1, biases(layer + 1));
            for_each_value(grid_, [=](auto i, auto, auto) { stream[i] += results[i]; });
        }
    }

    void backward() {
        std::minstd_rand random(job_.seed);
        noise_.resize(values_ + kNoiseShifts);
        std::ranges::generate(noise_, [&] { return std::generate_canonical<float, 16>(random); });
        errors_.assign(kQuad * grid_.image_size, kZero);
        quads_.resize(2 * grid_.image_size);
        std::vector<float> inner(kQuad * values_);
        for (int first = 0; first < job_.positions; first += kQuad) {
            float* stream = job_.stream + first * values_;
            for (int layer = job_.layers - 1; layer > 0; layer -= 2) {
                std::ranges::fill(inner, 0.F);
                pass_back(first, layer, stream, inner.data(), random());
                pass_back(first, layer - 1, inner.data(), stream, random());
            }
            learn(first, 0, stream, random());
        }
    }

private:
    static constexpr int kNoiseShifts = 1024;

    [[nodiscard]] static bool has_context(int layer) { return layer % 4 == 1; }
    [[nodiscard]] int context_start(int layer) const {
        return layer / 4 * feature_count_ * channels_;
    }
    [[nodiscard]] int filter_start(int layer) const {
        return layer * kTaps * channels_ * channels_;
    }
    [[nodiscard]] const float* biases(int layer) const { return job_.biases + layer * channels_; }
    [[nodiscard]] std::uint8_t* image(int position, int layer) const {
        return job_.tape + (std::ptrdiff_t{position} * job_.layers + layer) * grid_.image_size;
    }

    void apply(int position, int layer, const float* biases) {
        convolve_(grid_, image(position, layer), job_.filters + filter_start(layer),
                  job_.scales + layer * channels_, biases, results_.data());
    }

    // NOLINTNEXTLINE(readability-non-const-parameter): it misses the write in a generic lambda.
    void activate(const float* values, std::uint8_t* image) const {
        for_each_value(grid_, [=](auto i, auto place, auto) {
            const auto rounded = static_cast<int>(std::rint(values[i] * (1 / kStep)));
            image[place] = static_cast<std::uint8_t>(std::clamp(rounded, 0, kFull));
        });
    }

    /// Each channel's mean and a quarter of its maximum, the scalars, and 1.
    [[nodiscard]] std::vector<float> features(int position, int layer) const {
        std::vector<float> features(feature_count_);
        float* means = features.data();
        float* peaks = means + channels_;
        const std::uint8_t* active = image(position, layer);
        const float share = kStep / static_cast<float>(grid_.points);
        for_each_value(grid_, [=](auto, auto place, auto channel) {
            const float value = active[place];
            const float peak = peaks[channel];
            means[channel] += value * share;
            peaks[channel] = std::max(peak, value * (kStep / 4));
        });
        std::copy_n(job_.scalars + position * kScalars, kScalars, peaks + channels_);
        features.back() = 1;
        return features;
    }

    [[nodiscard]] std::vector<float> biases_in_context(int position, int layer) const {
        std::vector<float> sums(biases(layer), biases(layer + 1));
        if (!has_context(layer)) return sums;
        const float* weights = job_.contexts + context_start(layer);
        for (const float feature : features(position, layer)) {
            for (float& sum : sums) sum += feature * *weights++;
        }
        return sums;
    }

    /// Adds four positions' share to a layer's gradients. Leaves the errors of its outputs in
    /// `errors_`, and returns what 1 stands for there.
    float learn(int first, int layer, const float* errors, std::uint64_t luck) {
        totals_.assign(kQuad * channels_, 0);
        std::vector<float> largest(channels_, 1e-20F);
        for (int k = 0; k < kQuad; ++k) {
            for_each_value(grid_, [values = errors + k * values_, totals = &totals_[k * channels_],
                                   most = largest.data()](auto i, auto, auto channel) {
                const float so_far = most[channel];
                totals[channel] += values[i];
                most[channel] = std::max(so_far, std::abs(values[i]));
            });
        }
        for (int i = 0; i < kQuad * channels_; ++i) {
            job_.bias_gradients[layer * channels_ + i % channels_] += totals_[i];
        }
        const float unit = std::ranges::max(largest) / (kFull - 1);
        for (int k = 0; k < kQuad; ++k) {
            const float* noise = &noise_[(luck >> 4 * k) % kNoiseShifts];
            for_each_value(grid_, [=, values = errors + k * values_, bytes = error_image(k),
                                   per_unit = 1 / unit](auto i, auto place, auto) {
                bytes[place] = static_cast<std::uint8_t>(values[i] * per_unit + kZero + noise[i]);
            });
        }
        std::uint32_t* error_quads = &quads_[grid_.image_size];
        interleave(image(first, layer), job_.layers * grid_.image_size, 0, quads_.data());
        interleave(errors_.data(), grid_.image_size, kZero * 0x01010101U, error_quads);
        correlate_(grid_, quads_.data(), error_quads, unit * (layer == 0 ? 1.F / kFull : kStep),
                   job_.filter_gradients + filter_start(layer));
        return unit;
    }

    void interleave(const std::uint8_t* images, std::ptrdiff_t stride, std::uint32_t flips,
                    std::uint32_t* quads) const {  // NOLINT(readability-non-const-parameter)
        for_each_value(grid_, [=](auto, auto place, auto) {
            const auto byte = [=](int k) -> std::uint32_t { return images[k * stride + place]; };
            quads[place] = (byte(0) | byte(1) << 8 | byte(2) << 16 | byte(3) << 24) ^ flips;
        });
    }

    [[nodiscard]] std::uint8_t* error_image(int k) { return &errors_[k * grid_.image_size]; }

    /// Learns from the errors of a layer's outputs, and adds those of its inputs to `sums`.
    void pass_back(int first, int layer, const float* errors, float* sums, std::uint64_t luck) {
        const float unit = learn(first, layer, errors, luck);
        std::vector<float> scales(channels_);
        std::vector<float> offsets(channels_);
        for (int channel = 0; channel < channels_; ++channel) {
            scales[channel] = unit * job_.scales[layer * channels_ + channel];
            offsets[channel] = unit * biases(layer)[channel];
        }
        for (int k = 0; k < kQuad; ++k) {
            convolve_(grid_, error_image(k), job_.filters + filter_start(layer), scales.data(),
                      offsets.data(), results_.data());
            if (has_context(layer)) pass_back_context(first + k, layer, &totals_[k * channels_]);
            for_each_value(grid_, [active = image(first + k, layer), results = results_.data(),
                                   sum = sums + k * values_](auto i, auto place, auto) {
                const float error = results[i];
                sum[i] += static_cast<unsigned>(active[place] - 1) < kFull - 1 ? error : 0;
            });
        }
    }

    /// Adds to `results_`. Points that tie for a maximum share its error.
    void pass_back_context(int position, int layer, const float* totals) {
        const std::vector<float> seen = features(position, layer);
        std::vector<float> errors(feature_count_);
        for (int feature = 0; feature < feature_count_; ++feature) {
            const int row = context_start(layer) + feature * channels_;
            errors[feature] =
                std::transform_reduce(totals, totals + channels_, job_.contexts + row, 0.F);
            float* gradients = job_.context_gradients + row;
            for (int i = 0; i < channels_; ++i) gradients[i] += seen[feature] * totals[i];
        }
        const auto is_peak = [active = image(position, layer), peaks = &seen[channels_]](
                                 auto place, auto channel) {
            return active[place] * (kStep / 4) == peaks[channel] ? 1.F : 0.F;
        };
        std::vector<float> ties(channels_);
        for_each_value(grid_, [=, ties = ties.data()](auto, auto place, auto channel) {
            ties[channel] += is_peak(place, channel);
        });
        for (int channel = 0; channel < channels_; ++channel) {
            errors[channel] /= static_cast<float>(grid_.points);
            errors[channels_ + channel] /= 4 * ties[channel];
        }
        for_each_value(grid_, [=, results = results_.data(), means = errors.data(),
                               peaks = &errors[channels_]](auto i, auto place, auto channel) {
            results[i] += means[channel] + peaks[channel] * is_peak(place, channel);
        });
    }

    bool has_vnni_ = __builtin_cpu_supports("avx512vnni");
    decltype(&convolve<Vnni::No>) convolve_ = has_vnni_ ? convolve<Vnni::Yes> : convolve<Vnni::No>;
    decltype(&correlate<Vnni::No>) correlate_ =
        has_vnni_ ? correlate<Vnni::Yes> : correlate<Vnni::No>;
    const Job& job_;
    Grid grid_;
    int channels_;
    int values_;  ///< In one position's stream.
    int feature_count_;
    std::vector<float> results_;
    std::vector<float> noise_;
    std::vector<float> totals_;  ///< Of each channel's errors, for four positions.
    std::vector<std::uint8_t> errors_;
    std::vector<std::uint32_t> quads_;
};

}  // namespace

extern "C" [[gnu::visibility("default")]] void trunk_forward(const Job* job) {
    Pass pass{*job};
    for (int position = 0; position < job->positions; ++position) pass.forward(position);
}

extern "C" [[gnu::visibility("default")]] void trunk_backward(const Job* job) {
    Pass{*job}.backward();
}

}  // namespace hayago::train::trunk

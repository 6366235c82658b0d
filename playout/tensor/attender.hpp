#pragma once

// Attention, whose keys and values are packed as weights are. This is compiled once for each
// kernel.

#include <algorithm>
#include <cmath>
#include <complex>
#include <vector>

#include "playout/tensor/floats.hpp"

namespace hayago::playout::tensor::HAYAGO_KERNEL {

class Attender {
public:
    explicit Attender(int width) : width_{width} {}

    void attend(const Attend& step, Tensor& queries, Tensor& keys, const Tensor& values,
                Tensor& to) {
        const int points = queries.count();
        if (!step.turns.empty()) turn(step, queries, keys);
        to.reshape(points, padded(step.heads * step.value_size));
        for (int point = 0; point < points; ++point) {
            std::fill(to[point] + step.heads * step.value_size, to[point] + to.width(), 0.F);
        }

        const int sharers = step.heads / step.key_heads;
        for (int head = 0; head < step.heads; ++head) {
            if (head % sharers == 0) {
                keys_.assign(step.key_size, points,
                             {keys[0] + head / sharers * step.key_size, 1, keys.stride()});
                values_.assign(points, step.value_size,
                               {values[0] + head / sharers * step.value_size, values.stride()});
            }
            for (int first = 0; first < points; first += kQueriesAtOnce) {
                const int count = std::min(kQueriesAtOnce, points - first);
                queries_.reshape(count, padded(step.key_size));
                for (int i = 0; i < count; ++i) {
                    float* const end = std::copy_n(queries[first + i] + head * step.key_size,
                                                   step.key_size, queries_[i]);
                    std::fill(end, queries_[i] + queries_.width(), 0.F);
                }
                answer_queries(1 / std::sqrt(static_cast<float>(step.key_size)));
                for (int i = 0; i < count; ++i) {
                    std::copy_n(answers_[i], step.value_size,
                                to[first + i] + head * step.value_size);
                }
            }
        }
    }

private:
    /// So few that their scores stay in the nearest cache.
    static constexpr int kQueriesAtOnce = 2 * kMostRows;

    struct OwnMatrix {
        Matrix matrix;
        std::vector<PairLine> lines;

        void assign(int inputs, int outputs, Strided weights) {
            matrix = {.inputs = inputs, .outputs = outputs};
            lines.resize(matrix.lines());
            matrix.panels = lines.data();
            pack(matrix, weights);
        }
    };

    using Complex = std::complex<float>;

    /// Without the operator's care for infinities.
    static Complex times(Complex left, Complex right) {
        return {left.real() * right.real() - left.imag() * right.imag(),
                left.real() * right.imag() + left.imag() * right.real()};
    }

    static void turn_head(float* channels, const Complex* turns, int pairs) {
        for (int i = 0; i < pairs; ++i) {
            const Complex turned = times({channels[2 * i], channels[2 * i + 1]}, turns[i]);
            channels[2 * i] = turned.real();
            channels[2 * i + 1] = turned.imag();
        }
    }

    void turn(const Attend& step, Tensor& queries, Tensor& keys) const {
        const int pairs = step.key_size / 2;
        const int sharers = step.heads / step.key_heads;
        std::vector<Complex> at_row(step.turns.size(), 1);
        std::vector<Complex> at_point;
        for (int point = 0; point < keys.count(); ++point) {
            if (point % width_ == 0) {
                at_point = at_row;
                std::ranges::transform(at_row, step.turns, at_row.begin(), times, {},
                                       &Attend::Turn::down);
            }
            turn_head(keys[point], at_point.data(), step.key_heads * pairs);
            for (int head = 0; head < step.heads; ++head) {
                turn_head(queries[point] + head * step.key_size, &at_point[head / sharers * pairs],
                          pairs);
            }
            for (std::size_t i = 0; i < at_point.size(); ++i) {
                at_point[i] = times(at_point[i], step.turns[i].across);
            }
        }
    }

    void answer_queries(float sharpness) {
        rounded_.assign(queries_);
        for (float& scale : rounded_.scales) scale *= sharpness;
        multiply(rounded_, keys_.matrix, scores_, Store::Replace);

        std::array<float, kQueriesAtOnce> totals{};
        const int width = scores_.width();
        for (int row = 0; row < scores_.count(); ++row) {
            float* const scores = scores_[row];
            std::fill(scores + keys_.matrix.outputs, scores + width, -1e30F);
            auto best = load<Floats>(scores);
            for (int i = 0; i < width; i += kLanes) best = kLarger(best, load<Floats>(scores + i));
            const float most = fold(best, kLarger);
            Floats total{};
            for (int i = 0; i < width; i += kLanes) {
                const Floats odds = exponential(load<Floats>(scores + i) - most);
                store(scores + i, odds);
                total += odds;
            }
            totals[row] = fold(total, kSum);
        }
        rounded_.assign(scores_);
        for (int row = 0; row < scores_.count(); ++row) rounded_.scales[row] /= totals[row];
        multiply(rounded_, values_.matrix, answers_, Store::Replace);
    }

    int width_;
    OwnMatrix keys_;  ///< Of one head.
    OwnMatrix values_;
    Tensor queries_;
    Tensor scores_;
    Tensor answers_;
    Rounded rounded_;
};

}  // namespace hayago::playout::tensor::HAYAGO_KERNEL

#pragma once

// 3x3 convolutions, tile by tile as terms.hpp tells. This is compiled once for each kernel.

#include <algorithm>
#include <vector>

#include "playout/tensor/both_ways.hpp"
#include "playout/tensor/products.hpp"
#include "playout/tensor/terms.hpp"

namespace hayago::playout::tensor::HAYAGO_KERNEL {

class TiledConvolver {
public:
    TiledConvolver(int width, int height) {
        for (const Stretch down : stretches(height)) {
            for (const Stretch across : stretches(width)) {
                Tile& tile = tiles_.emplace_back(Tile{.high = down.side, .wide = across.side});
                for (int i = 0; i < kTerms; ++i) {
                    const int row = down.start + i / kTermsInLine - 1;
                    const int col = across.start + i % kTermsInLine - 1;
                    const bool is_inside = row >= 0 && row < height && col >= 0 && col < width;
                    tile.points[i] = is_inside ? row * width + col : kNone;
                }
            }
        }
        for (int term = 0; term < kTerms; ++term) {
            const int first = rows_;
            for (Tile& tile : tiles_) {
                const bool is_used =
                    term / kTermsInLine < tile.high + 2 && term % kTermsInLine < tile.wide + 2;
                tile.rows[term] = is_used ? rows_++ : kNone;
            }
            if (rows_ > first) runs_.push_back({term, first, rows_ - first});
        }
        products_.resize(rows_);
    }

    void convolve(const Tensor& from, const Matrix& filters, Tensor& to, Store store) {
        rounded_.reshape(rows_, from.width());
        terms_.reshape(kTerms, from.width());
        zeros_.reshape(1, from.width());
        for (const Tile& tile : tiles_) {
            with_shape(tile, [&]<int High, int Wide>() { take_in<High, Wide>(tile, from); });
        }

        to.reshape(from.count(), padded(filters.outputs));
        for (int output = 0, next = 0; output < to.width(); output = next) {
            next += band_at(filters, output);
            for (const Run& run : runs_) {
                multiply({.rounded = rounded_,
                          .matrix = filters,
                          .first_row = run.first_row,
                          .rows = run.rows,
                          .output = output,
                          .term = run.term,
                          .next_panel = &run == &runs_.back()
                                            ? filters.panel(next, 0)
                                            : filters.panel(output, (&run + 1)->term),
                          .sums = products_[run.first_row].sums.data(),
                          .stride = kWidestBand,
                          .store = Store::Replace});
            }
            for (const Tile& tile : tiles_) {
                with_shape(tile, [&]<int High, int Wide>() {
                    give_out<High, Wide>(tile, to, output, next - output, store);
                });
            }
        }
    }

private:
    static constexpr int kNone = -1;

    struct Stretch {
        int start;
        int side;
    };

    struct Tile {
        int high;
        int wide;
        std::array<int, kTerms> points{};  ///< With the border, six to a row.
        std::array<int, kTerms> rows{};    ///< Where each of its terms goes.
    };

    /// The rows of one term lie together, since they meet the same weights.
    struct Run {
        int term;
        int first_row;
        int rows;
    };

    struct alignas(sizeof(Floats)) Band {
        std::array<float, kWidestBand> sums;
    };

    static std::vector<Stretch> stretches(int length) {
        std::vector<Stretch> all;
        for (int start = 0, left = (length + 3) / 4; left > 0; start += all.back().side, --left) {
            all.push_back({start, length - start > 3 * left ? 4 : 3});
        }
        return all;
    }

    template <class Work>
    static void with_shape(const Tile& tile, Work work) {
        if (tile.high == 4) {
            tile.wide == 4 ? work.template operator()<4, 4>() : work.template operator()<4, 3>();
        } else {
            tile.wide == 4 ? work.template operator()<3, 4>() : work.template operator()<3, 3>();
        }
    }

    template <int High, int Wide>
    [[gnu::flatten]] void take_in(const Tile& tile, const Tensor& from) {
        std::array<const float*, kTerms> points;
        for (int i = 0; i < kTerms; ++i) {
            points[i] = tile.points[i] == kNone ? zeros_[0] : from[tile.points[i]];
        }
        float* const terms = terms_[0];
        const std::ptrdiff_t stride = terms_.stride();
        for (int channel = 0, width = from.width(); channel < width; channel += kLanes) {
            both_ways<kTermsInLine>(
                [&](auto row, auto col) {
                    return load<Floats>(points[row * kTermsInLine + col] + channel);
                },
                terms_of_points<Floats>,
                [&](auto row, auto col, Floats term) {
                    if (row >= High + 2 || col >= Wide + 2) return;
                    store(terms + (row * kTermsInLine + col) * stride + channel, term);
                });
        }
        for (int i = 0; i < kTerms; ++i) {
            if (tile.rows[i] != kNone) rounded_.measure(tile.rows[i], terms_[i]);
        }
        for (int i = 0; i < kTerms; ++i) {
            if (tile.rows[i] != kNone) rounded_.round(tile.rows[i], terms_[i]);
        }
    }

    template <int High, int Wide>
    [[gnu::flatten]] void give_out(const Tile& tile, Tensor& to, int output, int band, Store how) {
        const Band* const products = products_.data();
        float* const sums = to[0] + output;
        const std::ptrdiff_t stride = to.stride();
        for (int lane = 0; lane < band; lane += kLanes) {
            both_ways<kTermsInLine>(
                [&](auto row, auto col) {
                    if (row >= High + 2 || col >= Wide + 2) return Floats{};
                    return load<Floats>(&products[tile.rows[row * kTermsInLine + col]].sums[lane]);
                },
                sums_of_products<Floats>,
                [&](auto row, auto col, Floats sum) {
                    const int point = tile.points[(row + 1) * kTermsInLine + col + 1];
                    if (row >= High || col >= Wide || point == kNone) return;
                    float* const place = sums + point * stride + lane;
                    store(place, how == Store::Add ? sum + load<Floats>(place) : sum);
                });
        }
    }

    std::vector<Tile> tiles_;
    std::vector<Run> runs_;
    int rows_ = 0;
    Tensor zeros_;
    Tensor terms_;  ///< Of one tile.
    Rounded rounded_;
    std::vector<Band> products_;  ///< For each row.
};

}  // namespace hayago::playout::tensor::HAYAGO_KERNEL

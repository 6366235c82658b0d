#include "tests/support/random_katago.hpp"

#include <array>
#include <bit>
#include <cmath>
#include <functional>
#include <sstream>

#include "playout/core/random.hpp"

namespace hayago {
namespace {

using Row = RandomKataGo::Row;
using Rows = RandomKataGo::Rows;

/// Each layer draws its weights, writes them down and applies them.
class Walk {
public:
    Walk(const RandomKataGo& design, Size size)
        : design_{design}, size_{size}, random_{design.seed} {
        file_.precision(9);
    }

    [[nodiscard]] std::string file() const { return file_.str(); }

    RandomKataGo::Heads through(const RandomKataGo::Inputs& inputs) {
        say("random", design_.version, 22, 19);
        if (is_since(13)) say(20, 18, 16, 22, 40, 0.3, 100);
        if (is_since(15)) say(design_.imitates_people, 0, 0, 0, 0, 0, 0, 0);
        const int channels = design_.channels;
        say("trunk", count_blocks(design_.blocks), channels, channels, channels, channels,
            channels);
        if (is_since(15)) say(design_.last_norm != 'B', 0, 0, 0, 0, 0);
        Rows trunk = convolve(inputs.planes, is_since(11) ? 3 : 5, channels);
        trunk = add(trunk, dense({inputs.globals}, channels));
        if (design_.imitates_people) {
            say("human", 192);
            const Rows first = activate(bias(dense({inputs.human_facts}, 10)), true);
            trunk = add(trunk, dense(activate(bias(dense(first, 12)), true), channels));
        }
        std::string_view blocks = design_.blocks;
        trunk = through_blocks(trunk, blocks);
        return heads(design_.last_norm == 'B' ? batch_norm(trunk) : last_rms_norm(trunk));
    }

private:
    [[nodiscard]] bool is_since(int version) const { return design_.version >= version; }
    static int width(const Rows& rows) { return static_cast<int>(rows[0].size()); }

    template <class... Words>
    void say(const Words&... words) {
        ((file_ << words << '\n'), ...);
    }

    Row draw(int count, double least, double most) {
        if (!design_.is_text) file_ << "@BIN@";
        Row numbers;
        while (count-- > 0) {
            const auto number = static_cast<float>(std::lerp(least, most, random_.fraction()));
            numbers.push_back(number);
            if (design_.is_text) {
                file_ << number << ' ';
            } else {
                file_.write(std::bit_cast<std::array<char, 4>>(number).data(), 4);
            }
        }
        file_ << '\n';
        return numbers;
    }

    static Rows each(Rows rows,
                     const std::function<double(double, int point, int channel)>& change) {
        for (int point = 0; point < std::ssize(rows); ++point) {
            for (int i = 0; i < width(rows); ++i) rows[point][i] = change(rows[point][i], point, i);
        }
        return rows;
    }

    static Rows add(const Rows& rows, const Rows& other) {
        return each(rows,
                    [&](double x, int point, int i) { return x + other[point % other.size()][i]; });
    }

    Rows filter(const Rows& rows, int side, int outputs) {
        const int inputs = width(rows);
        const double most = 1.5 / side / std::sqrt(inputs);
        const Row weights = draw(side * side * inputs * outputs, -most, most);
        return each(Rows(rows.size(), Row(outputs)), [&](double sum, int point, int output) {
            for (int tap = 0; tap < side * side; ++tap) {
                const Point from{point % size_.width + tap % side - side / 2,
                                 point / size_.width + tap / side - side / 2};
                for (int i = 0; i < inputs && size_.contains(from); ++i) {
                    sum += rows[from.row * size_.width + from.col][i] *
                           weights[(tap * inputs + i) * outputs + output];
                }
            }
            return sum;
        });
    }

    Rows convolve(const Rows& rows, int side, int outputs) {
        say("convolution", side, side, width(rows), outputs, 1, 1);
        return filter(rows, side, outputs);
    }

    Rows dense(const Rows& rows, int outputs) {
        say("dense", width(rows), outputs);
        return filter(rows, 1, outputs);
    }

    Rows bias(const Rows& rows) {
        say("bias", width(rows));
        return add(rows, {draw(width(rows), -0.5, 0.5)});
    }

    static double silu(double x) { return x / (1 + std::exp(-x)); }

    /// KataGo takes it that what it pools is above -1, so a norm is never followed by the identity.
    Rows activate(const Rows& rows, bool is_after_bias = false) {
        constexpr std::array kNames{"RELU", "MISH", "SILU", "IDENTITY"};
        int kind = is_since(11) ? ++activations_ % (is_since(17) ? 3 : 2) : 0;
        if (is_since(11) && is_after_bias && kind == 0) kind = 3;
        say("activation");
        if (is_since(11)) say(std::string{"ACTIVATION_"} + kNames[kind]);
        return each(rows, [&](double x, int, int) {
            return std::array{std::max(x, 0.0), x * std::tanh(std::log1p(std::exp(x))), silu(x),
                              x}[kind];
        });
    }

    Rows batch_norm(const Rows& rows) {
        const int count = width(rows);
        const bool has_scales = random_.below(2) == 0;
        const bool has_biases = random_.below(4) > 0;
        say("norm", count, 0.01, has_scales, has_biases);
        const Row means = draw(count, -0.3, 0.3);
        const Row variances = draw(count, 0.3, 1);
        const Row scales = has_scales ? draw(count, 0.5, 1.5) : Row(count, 1);
        const Row biases = has_biases ? draw(count, -0.3, 0.3) : Row(count);
        return activate(each(rows, [&](double x, int, int i) {
            return (x - means[i]) / std::sqrt(variances[i] + 0.01) * scales[i] + biases[i];
        }));
    }

    Rows rms_norm(const Rows& rows, bool is_over_board) {
        const Row scales = draw(width(rows), 0.5, 2.5);
        Row squares(rows.size());
        const double count = width(rows) * (is_over_board ? size_.area() : 1);
        each(rows,
             [&](double x, int point, int) { return squares[is_over_board ? 0 : point] += x * x; });
        return each(rows, [&](double x, int point, int i) {
            return x * scales[i] / std::sqrt(squares[is_over_board ? 0 : point] / count + 0.01);
        });
    }

    Rows block_rms_norm(const Rows& rows) {
        say("norm", width(rows), 0.01);
        return rms_norm(rows, false);
    }

    Rows last_rms_norm(const Rows& rows) {
        say("norm", width(rows), 0.01, design_.last_norm == 'W', 0);
        const Rows scaled = rms_norm(rows, design_.last_norm == 'W');
        return activate(add(scaled, {draw(width(rows), -0.3, 0.3)}));
    }

    [[nodiscard]] Rows pool(const Rows& rows, bool is_for_value) const {
        const double excess = std::sqrt(size_.area()) - 14;
        const int count = width(rows);
        return each({Row(3 * count)}, [&](double mean, int, int i) {
            double most = rows[0][i % count];
            for (const Row& row : rows) {
                mean += row[i % count] / size_.area();
                most = std::max(most, row[i % count]);
            }
            const double last = is_for_value ? mean * (excess * excess / 100 - 0.1) : most;
            return std::array{mean, mean * excess / 10, last}[i / count];
        });
    }

    static int count_blocks(std::string_view blocks) {
        int count = 0;
        for (int depth = 0; const char letter : blocks) {
            count += int{depth == 0 && letter != ')'};
            depth += int{letter == '('} - int{letter == ')'};
            if (depth < 0) break;
        }
        return count;
    }

    Rows through_blocks(Rows trunk, std::string_view& blocks) {
        while (!blocks.empty()) {
            const char kind = blocks[0];
            blocks.remove_prefix(1);
            if (kind == ')') break;
            if (kind == '(') {
                say("nested_bottleneck_block", "block", count_blocks(blocks));
                const Rows inner = convolve(batch_norm(trunk), 1, width(trunk) / 2);
                trunk = add(trunk,
                            convolve(batch_norm(through_blocks(inner, blocks)), 1, width(trunk)));
            } else if (kind == 'O' || kind == 'G') {
                trunk = add(trunk, residual(trunk, kind == 'G'));
            } else {
                trunk = add(trunk, kind == 'S' ? feed_forward(trunk) : attention(trunk, kind));
            }
        }
        return trunk;
    }

    Rows residual(const Rows& trunk, bool pools) {
        say(pools ? "gpool_block" : "ordinary_block", "block");
        const Rows active = batch_norm(trunk);
        Rows middle = convolve(active, 3, width(trunk) + 3);
        if (pools) {
            middle =
                add(middle, dense(pool(batch_norm(convolve(active, 3, 5)), false), width(middle)));
        }
        return convolve(batch_norm(middle), 3, width(trunk));
    }

    Rows feed_forward(const Rows& trunk) {
        say("transformer_ffn_block", "block", width(trunk), 2 * width(trunk), 1);
        const Rows active = block_rms_norm(trunk);
        const Rows wide = dense(active, 2 * width(trunk));
        const Rows gate = dense(active, 2 * width(trunk));
        return dense(
            each(wide, [&](double x, int point, int i) { return silu(x) * gate[point][i]; }),
            width(trunk));
    }

    static constexpr int kHeads = 4;
    static constexpr int kKeyHeads = 2;
    static constexpr int kKeySize = 8;
    static constexpr int kValueSize = 5;

    /// For each pair of the keys' channels, the angles of a step across and of one down.
    Row frequencies(char kind) {
        if (kind == 'L') {
            say("frequencies", kKeyHeads, kKeySize / 2, 2);
            return draw(kKeyHeads * kKeySize, -1, 1);
        }
        if (kind == 'N') return Row(kKeyHeads * kKeySize);
        say("base", 100);
        return {0, 1, 0, 0.1, 1, 0, 0.1, 0, 0, 1, 0, 0.1, 1, 0, 0.1, 0};
    }

    [[nodiscard]] Rows turn(const Rows& rows, const Row& angles) const {
        const int sharers = width(rows) / (kKeyHeads * kKeySize);
        return each(rows, [&](double x, int point, int i) {
            const int pair = i / kKeySize / sharers * kKeySize + i % kKeySize / 2 * 2;
            const int row = point / size_.width;
            const double angle = point % size_.width * angles[pair] + row * angles[pair + 1];
            return x * std::cos(angle) +
                   (i % 2 == 0 ? -1 : 1) * rows[point][i ^ 1] * std::sin(angle);
        });
    }

    Rows attention(const Rows& trunk, char kind) {
        say("transformer_attention_block", "block", kHeads, kKeyHeads, kKeySize, kValueSize,
            kind != 'N', kind == 'L');
        const Rows active = block_rms_norm(trunk);
        Rows queries = dense(active, kHeads * kKeySize);
        Rows keys = dense(active, kKeyHeads * kKeySize);
        const Rows values = dense(active, kKeyHeads * kValueSize);
        // The frequencies come after the last matrix, so they are drawn ahead of their turn.
        std::ostringstream later;
        later.precision(9);
        file_.swap(later);
        const Row angles = frequencies(kind);
        file_.swap(later);
        queries = turn(queries, angles);
        keys = turn(keys, angles);

        const Rows answers =
            each(Rows(trunk.size(), Row(kHeads * kValueSize)), [&](double sum, int point, int i) {
                const int head = i / kValueSize;
                const int shared = head / (kHeads / kKeyHeads);
                double total = 0;
                for (std::size_t other = 0; other < keys.size(); ++other) {
                    double score = 0;
                    for (int k = 0; k < kKeySize; ++k) {
                        score += queries[point][head * kKeySize + k] *
                                 keys[other][shared * kKeySize + k];
                    }
                    const double odds = std::exp(score / std::sqrt(kKeySize));
                    total += odds;
                    sum += odds * values[other][shared * kValueSize + i % kValueSize];
                }
                return sum / total;
            });
        Rows result = dense(answers, width(trunk));
        file_ << later.str();
        return result;
    }

    RandomKataGo::Heads heads(const Rows& trunk) {
        RandomKataGo::Heads heads;
        const int policies = 1 + int{is_since(12)} + 2 * int{design_.version == 16};
        say("policy");
        if (is_since(17)) say(policies, 0, 0, 0);
        const Rows points = convolve(trunk, 1, 9);
        const Rows pooled = pool(batch_norm(convolve(trunk, 1, 7)), false);
        heads.policy = convolve(batch_norm(add(points, dense(pooled, 9))), 1, policies);
        heads.pass =
            dense(is_since(15) ? activate(bias(dense(pooled, 9)), true) : pooled, policies);

        say("value");
        if (is_since(17)) say(0, 0, 0);
        const Rows features = batch_norm(convolve(trunk, 1, 11));
        const Rows hidden = activate(bias(dense(pool(features, true), 13)), true);
        heads.result = bias(dense(hidden, 3));
        heads.score = bias(dense(hidden, is_since(9) ? 6 : 4));
        heads.ownership = convolve(features, 1, 1);
        return heads;
    }

    const RandomKataGo& design_;
    Size size_;
    playout::Random random_;
    std::ostringstream file_;
    int activations_ = 0;
};

}  // namespace

RandomKataGo RandomKataGo::of_version(int version) {
    RandomKataGo design{.version = version, .seed = static_cast<std::uint64_t>(version)};
    if (version >= 11) design.blocks = "O(GO)G";
    if (version >= 17) design.blocks = "OFS(LSG)N";
    return design;
}

std::string RandomKataGo::file() const {
    Walk walk{*this, Size{1}};
    walk.through({});
    return walk.file();
}

RandomKataGo::Heads RandomKataGo::run(const Inputs& inputs) const {
    return Walk{*this, inputs.size}.through(inputs);
}

}  // namespace hayago

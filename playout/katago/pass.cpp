#include "playout/katago/pass.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <stdexcept>
#include <utility>

#include "playout/core/random.hpp"
#include "playout/katago/human_facts.hpp"

namespace hayago::playout::katago {
namespace {

void set_row(tensor::Tensor& row, std::span<const float> numbers) {
    row.reshape(1, tensor::padded(static_cast<int>(numbers.size())));
    std::fill(std::ranges::copy(numbers, row[0]).out, row[0] + row.width(), 0.F);
}

/// Weights that are each in range may still overflow together.
float sound(float output) {
    if (std::abs(output) < 1e15F) return output;
    throw std::runtime_error("the network is damaged: its answer is not a number");
}

float softplus(float x) { return x > 20 ? x : std::log1p(std::exp(x)); }

/// Each of three versions changed the scale on which the errors are learned.
float error_from(float output, int version, float unit, float oldest_unit) {
    if (version >= 14) return softplus(output / 2) * std::sqrt(unit);
    return version >= 10 ? std::sqrt(softplus(output) * unit) : softplus(output) * oldest_unit;
}

}  // namespace

int Pass::turned(int index) const {
    int row = index / size_.width;
    int col = index % size_.width;
    if ((symmetry_ & 1) != 0) row = size_.height - 1 - row;
    if ((symmetry_ & 2) != 0) col = size_.width - 1 - col;
    if ((symmetry_ & 4) != 0 && size_.width == size_.height) std::swap(row, col);
    return row * size_.width + col;
}

void Pass::start(const Features& features, int symmetry, const HumanProfile& profile) {
    symmetry_ = symmetry;
    may_have_no_result_ = features.may_have_no_result;
    key_ = mixed(features.key(), symmetry);
    if (model_.imitates_people) {
        key_ = mixed(key_, profile.black_rank, profile.white_rank, profile.is_professional,
                     profile.year, profile.month);
        set_row(machine_->tensor(kHumanSlot), human_facts(profile, features.mover, size_));
    }
    next_step_ = model_.answers->find(key_, outputs_) ? model_.steps.size() : 0;
    if (next_step_ > 0) return;

    set_row(machine_->tensor(kGlobalsSlot), features.globals);
    tensor::Tensor& planes = machine_->tensor(kPlanesSlot);
    planes.reshape(size_.area(), tensor::padded(kPlanes));
    std::fill(planes[0], planes[size_.area()], 0.F);
    for (int plane = 0; plane < kPlanes; ++plane) {
        features.planes[plane].for_each(
            [&](Cell cell) { planes[turned(index_of(kLayout.point(cell)))][plane] = 1; });
    }
}

bool Pass::advance() {
    if (next_step_ == model_.steps.size()) return true;
    const auto end = std::chrono::steady_clock::now() + std::chrono::milliseconds{1};
    do {
        machine_->run(model_.steps[next_step_++]);
    } while (next_step_ < model_.steps.size() && std::chrono::steady_clock::now() < end);
    if (next_step_ < model_.steps.size()) return false;

    take_points();
    take_value();
    Outputs kept = outputs_;
    model_.answers->swap_in(key_, kept);
    return true;
}

void Pass::take_points() {
    const auto logits_in = [&](const float* row) {
        return Outputs::Logits{sound(row[0]), sound(row[model_.has_optimism ? 1 : 0])};
    };
    outputs_.moves.clear();
    outputs_.ownership.clear();
    for (int index = 0; index < size_.area(); ++index) {
        const int seen = turned(index);
        outputs_.moves.push_back(logits_in(machine_->tensor(kPolicySlot)[seen]));
        outputs_.ownership.push_back(std::tanh(sound(*machine_->tensor(kOwnershipSlot)[seen])));
    }
    outputs_.moves.push_back(logits_in(machine_->tensor(kPassSlot)[0]));
}

void Pass::take_value() {
    const float* const result = machine_->tensor(kResultSlot)[0];
    std::array odds{sound(result[0]), sound(result[1]),
                    may_have_no_result_ ? sound(result[2]) : -1e30F};
    const float best = std::ranges::max(odds);
    float total = 0;
    for (float& each : odds) total += each = std::exp(each - best);
    outputs_.win = odds[0] / total;
    outputs_.loss = odds[1] / total;
    outputs_.no_result = odds[2] / total;

    // A game with no result counts as a draw.
    const float* const score = machine_->tensor(kScoreSlot)[0];
    const Model::Units& units = model_.units;
    const float played_out = 1 - outputs_.no_result;
    const float mean = sound(score[0] * units.score);
    const float deviation = sound(softplus(score[1]) * units.deviation);
    outputs_.score = mean * played_out;
    outputs_.score_deviation =
        std::sqrt((deviation * deviation + outputs_.no_result * mean * mean) * played_out);
    outputs_.lead = sound(score[2] * units.lead) * played_out;
    if (model_.version < 9) return;
    outputs_.result_error = sound(error_from(score[4], model_.version, units.result_error, 1));
    outputs_.score_error = sound(error_from(score[5], model_.version, units.score_error, 10));
}

}  // namespace hayago::playout::katago

#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "playout/katago/model.hpp"

namespace hayago::playout::katago {

inline constexpr int kMostChannels = 4096;

/// Where a layer's result goes.
struct Target {
    tensor::Slot slot;
    int channels = 0;  ///< That it must have, if that is known.
    tensor::Store store = tensor::Store::Replace;
};

enum class Pooling : std::uint8_t { Usual, ForValue };

/// Reads single layers into a model's steps. It follows how many channels each slot holds, so that
/// no step gets a tensor of another shape than its weights.
class LayerReader {
public:
    using Slot = tensor::Slot;

    LayerReader(Scanner& file, Model& model);

    [[nodiscard]] int channels(Slot slot) const {
        return channels_[static_cast<std::size_t>(slot)];
    }
    /// For a layer that adds to what the slot holds.
    [[nodiscard]] Target onto(Slot slot) const {
        return {slot, channels(slot), tensor::Store::Add};
    }

    void first_convolution(Slot from, Target to);
    void convolution(Slot from, Target to);
    /// A matrix for each point, and one for a single row.
    void projection(Slot from, Target to);
    void dense(Slot from, Target to);

    // These four read an activation too, where one follows.
    void bias(Slot slot, bool is_activated);
    void batch_norm(Slot from, Slot to);
    void block_rms_norm(Slot from, Slot to);
    void final_rms_norm(Slot from, Slot to);

    // These read nothing.
    void activate(Slot slot, tensor::Activation activation);
    void pool(Slot from, Slot to, Pooling kind);
    void broadcast(Slot from, Slot to);
    void add(tensor::Step step, Slot to, int channels);

private:
    int read_side();
    int read_shape(Slot from, Target to);
    std::span<const float> read_weights(std::size_t count);
    void read_plainly(Slot from, Target to, int side, int outputs);
    void read_packed(Slot from, Target to, int side, int outputs);
    tensor::Normalize read_norm_heading(Slot from, Slot to);
    tensor::Normalize unchanged(Slot from, Slot to) const;
    void read_into(std::vector<float>& numbers, int count);
    tensor::Activation read_activation();
    void charge(std::size_t bytes);

    Scanner& file_;
    Model& model_;
    std::array<int, tensor::kSlots> channels_{};
    std::size_t bytes_ = 0;
};

}  // namespace hayago::playout::katago

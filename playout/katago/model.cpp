// The file lists a network's layers in the order that they run, so it turns into steps as it is
// read. Each block's norm and activation come before its convolution.

#include "playout/katago/model.hpp"

#include <cmath>
#include <complex>
#include <stdexcept>
#include <utility>

#include "playout/katago/layers.hpp"

namespace hayago::playout::katago {
namespace {

using tensor::Slot;

constexpr int kOldestVersion = 8;
constexpr int kNewestVersion = 17;
constexpr int kMostBlocks = 1000;
constexpr int kMostHeads = 64;

constexpr Slot kActive{8};  ///< A trunk, after a norm.
constexpr Slot kMiddle{9};
constexpr Slot kSide{10};
constexpr Slot kPooled{11};
constexpr Slot kRow{12};
constexpr Slot kOtherRow{13};
constexpr Slot kKeys{14};
constexpr Slot kValues{15};
/// Each nested block has a narrower trunk of its own, in the next slot.
constexpr Slot kTrunk{16};
constexpr Slot kInnermostTrunk{19};

class ModelReader {
public:
    ModelReader(Scanner& file, Model& model) : file_{file}, model_{model}, layers_{file, model} {}

    void read() {
        read_header();
        read_trunk();
        read_policy_head();
        read_value_head();
        file_.expect_end();
    }

private:
    [[nodiscard]] bool is_since(int version) const { return model_.version >= version; }

    void skip_spares(int count) {
        while (count-- > 0) file_.integer("an option of a later KataGo", 0, 0);
    }

    void read_header() {
        try {
            file_.skip_byte_order_mark();
            model_.name = file_.word();
            model_.version = file_.integer("", 0, 1000);
        } catch (const std::runtime_error&) {
            throw std::runtime_error("it is not a network of hayago's or of KataGo's");
        }
        if (model_.version < kOldestVersion || model_.version > kNewestVersion) {
            throw std::runtime_error("it has KataGo's version " + std::to_string(model_.version) +
                                     ", and this hayago reads 8 to 17");
        }
        file_.integer("the number of input planes", kPlanes, kPlanes);
        file_.integer("the number of global inputs", kGlobals, kGlobals);
        if (is_since(13)) {
            Model::Units& units = model_.units;
            float unused = 0;
            for (float* unit : {&unused, &units.score, &units.deviation, &units.lead, &unused,
                                &units.result_error, &units.score_error}) {
                *unit = file_.positive("an output's multiplier");
            }
        }
        if (!is_since(15)) return;
        model_.imitates_people = file_.flag("the version of the human encoder");
        model_.fears_suicide_always = file_.flag("the flag for pass-alive areas");
        skip_spares(6);
    }

    void read_trunk() {
        file_.word();
        const int blocks = file_.integer("the number of blocks", 1, kMostBlocks);
        const int channels = file_.integer("the trunk's number of channels", 1, kMostChannels);
        for (int i = 0; i < 4; ++i) file_.word();  // Each layer gives its own shape.
        const bool ends_in_rms_norm = is_since(15) && file_.flag("the kind of the last norm");
        if (is_since(15)) skip_spares(5);

        layers_.first_convolution(kPlanesSlot, {kTrunk, channels});
        layers_.dense(kGlobalsSlot, {kRow, channels});
        if (model_.imitates_people) read_human_encoder();
        layers_.broadcast(kRow, kTrunk);
        read_blocks(blocks, kTrunk);
        if (ends_in_rms_norm) {
            layers_.final_rms_norm(kTrunk, kActive);
        } else {
            layers_.batch_norm(kTrunk, kActive);
        }
    }

    void read_human_encoder() {
        file_.word();
        file_.integer("the number of the human encoder's inputs", kHumanFacts, kHumanFacts);
        layers_.dense(kHumanSlot, {kOtherRow});
        layers_.bias(kOtherRow, true);
        layers_.dense(kOtherRow, {kPooled});
        layers_.bias(kPooled, true);
        layers_.dense(kPooled, layers_.onto(kRow));
    }

    void read_blocks(int count, Slot trunk) {
        while (count-- > 0) {
            const std::string kind = file_.word();
            file_.word();
            if (kind == "ordinary_block" || kind == "gpool_block") {
                layers_.batch_norm(trunk, kActive);
                layers_.convolution(kActive, {kMiddle});
                if (kind == "gpool_block") read_pooled_bias();
                layers_.batch_norm(kMiddle, kMiddle);
                layers_.convolution(kMiddle, layers_.onto(trunk));
            } else if (kind == "nested_bottleneck_block") {
                read_nested_block(trunk);
            } else if (kind == "transformer_attention_block") {
                read_attention(trunk);
            } else if (kind == "transformer_ffn_block") {
                read_feed_forward(trunk);
            } else {
                throw std::runtime_error("it has an unknown kind of block, " + kind);
            }
        }
    }

    /// Lets the whole board shift the middle's channels.
    void read_pooled_bias() {
        layers_.convolution(kActive, {kSide});
        layers_.batch_norm(kSide, kSide);
        layers_.pool(kSide, kPooled, Pooling::Usual);
        layers_.dense(kPooled, {kRow, layers_.channels(kMiddle)});
        layers_.broadcast(kRow, kMiddle);
    }

    void read_nested_block(Slot trunk) {
        if (trunk == kInnermostTrunk) throw std::runtime_error("its blocks nest more than 3 deep");
        const auto inner = static_cast<Slot>(static_cast<int>(trunk) + 1);
        const int blocks = file_.integer("the number of blocks", 1, kMostBlocks);
        layers_.batch_norm(trunk, kActive);
        layers_.convolution(kActive, {inner});
        read_blocks(blocks, inner);
        layers_.batch_norm(inner, inner);
        layers_.convolution(inner, layers_.onto(trunk));
    }

    void read_attention(Slot trunk) {
        const int heads = file_.integer("the number of heads", 1, kMostHeads);
        const int key_heads = file_.integer("the number of key heads", 1, heads);
        const int key_size = file_.integer("the size of a key", 1, kMostChannels / heads);
        const int value_size = file_.integer("the size of a value", 1, kMostChannels / heads);
        const bool turns = file_.flag("the flag for rotary positions");
        const bool has_learned_turns = file_.flag("the flag for learned positions");
        if (heads % key_heads != 0 || (turns && key_size % 2 != 0)) {
            throw std::runtime_error("it is damaged: its heads do not share out evenly");
        }
        tensor::Attend step{kMiddle,   kKeys,    kValues,    kSide, heads,
                            key_heads, key_size, value_size, {}};
        layers_.block_rms_norm(trunk, kActive);
        layers_.projection(kActive, {kMiddle, heads * key_size});
        layers_.projection(kActive, {kKeys, key_heads * key_size});
        layers_.projection(kActive, {kValues, key_heads * value_size});
        const std::size_t place = model_.steps.size();
        layers_.add(step, kSide, heads * value_size);
        layers_.projection(kSide, layers_.onto(trunk));
        model_.products_for_pair += 2.0 * heads * (key_size + value_size);
        if (!turns) return;
        file_.word();
        std::get<tensor::Attend>(model_.steps[place]).turns =
            has_learned_turns ? read_learned_turns(step) : read_fixed_turns(step);
    }

    std::vector<tensor::Attend::Turn> read_learned_turns(const tensor::Attend& step) {
        for (const int expected : {step.key_heads, step.key_size / 2, 2}) {
            file_.integer("a side of the table of frequencies", expected, expected);
        }
        const std::span<const float> angles = file_.numbers(step.key_heads * step.key_size);
        std::vector<tensor::Attend::Turn> turns;
        for (std::size_t i = 0; i < angles.size(); i += 2) {
            turns.push_back({std::polar(1.F, angles[i]), std::polar(1.F, angles[i + 1])});
        }
        return turns;
    }

    /// The first half of a head's pairs turn down the board, and the rest across it.
    std::vector<tensor::Attend::Turn> read_fixed_turns(const tensor::Attend& step) {
        const double base = file_.positive("the base of the frequencies");
        const int pairs = step.key_size / 2;
        std::vector<tensor::Attend::Turn> turns;
        for (int i = 0; i < step.key_heads * pairs; ++i) {
            const bool is_down = i % pairs < pairs / 2;
            const int order = i % pairs - (is_down ? 0 : pairs / 2);
            const std::complex<float> turn{std::polar(1.0, std::pow(base, -2.0 * order / pairs))};
            turns.push_back({is_down ? 1 : turn, is_down ? turn : 1});
        }
        return turns;
    }

    void read_feed_forward(Slot trunk) {
        file_.integer("a block's number of channels", layers_.channels(trunk),
                      layers_.channels(trunk));
        const int width = file_.integer("a block's width", 1, kMostChannels);
        file_.integer("the flag for a gate", 1, 1);
        layers_.block_rms_norm(trunk, kActive);
        layers_.projection(kActive, {kMiddle, width});
        layers_.activate(kMiddle, tensor::Activation::Silu);
        layers_.projection(kActive, {kSide, width});
        layers_.add(tensor::Gate{kSide, kMiddle}, kMiddle, width);
        layers_.projection(kMiddle, layers_.onto(trunk));
    }

    void read_policy_head() {
        file_.word();
        int channels = is_since(12) ? 2 : 1;
        if (is_since(16)) {
            channels = is_since(17) ? file_.integer("the number of policies", 2, 4) : 4;
        }
        if (is_since(17)) skip_spares(3);
        model_.has_optimism = channels > 1 && !model_.imitates_people;

        layers_.convolution(kActive, {kMiddle});
        read_pooled_bias();
        layers_.batch_norm(kMiddle, kMiddle);
        layers_.convolution(kMiddle, {kPolicySlot, channels});
        if (!is_since(15)) return layers_.dense(kPooled, {kPassSlot, channels});
        layers_.dense(kPooled, {kRow});
        layers_.bias(kRow, true);
        layers_.dense(kRow, {kPassSlot, channels});
    }

    void read_value_head() {
        file_.word();
        if (is_since(17)) skip_spares(3);
        layers_.convolution(kActive, {kMiddle});
        layers_.batch_norm(kMiddle, kMiddle);
        layers_.pool(kMiddle, kPooled, Pooling::ForValue);
        layers_.dense(kPooled, {kRow});
        layers_.bias(kRow, true);
        layers_.dense(kRow, {kResultSlot, 3});
        layers_.bias(kResultSlot, false);
        layers_.dense(kRow, {kScoreSlot, is_since(9) ? 6 : 4});
        layers_.bias(kScoreSlot, false);
        layers_.convolution(kMiddle, {kOwnershipSlot, 1});
    }

    Scanner& file_;
    Model& model_;
    LayerReader layers_;
};

}  // namespace

Model read_model(Scanner& file) {
    Model model;
    ModelReader{file, model}.read();
    return model;
}

}  // namespace hayago::playout::katago

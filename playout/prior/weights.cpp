#include "playout/prior/weights.hpp"

#include <algorithm>
#include <cstdint>
#include <stdexcept>

#include "playout/core/embed.hpp"

HAYAGO_EMBED(hayago_weights);

namespace hayago::playout {

extern const std::uint32_t kWeightsSize asm("hayago_weights_size");
extern const char kWeightsBytes[] asm("hayago_weights");  // NOLINT(modernize-avoid-c-arrays)

namespace {

/// The plain lists of weights, in the order of the file.
auto lists_of(auto& weights) {
    return std::array{&weights.policy.shapes, &weights.policy.answers, &weights.policy.tactics,
                      &weights.policy.self_ataris, &weights.prior.features};
}

}  // namespace

std::string encode(const Weights& weights) {
    std::string body;
    for (const std::vector<LogWeight>* list : lists_of(weights)) {
        put(body, static_cast<std::uint32_t>(list->size()));
        for (const LogWeight weight : *list) put(body, weight.raw);
    }
    put(body, static_cast<std::uint32_t>(weights.prior.shapes.buckets.size()));
    for (const ShapeTable::Bucket& bucket : weights.prior.shapes.buckets) {
        for (const std::uint16_t check : bucket.checks) put(body, check);
        for (const LogWeight weight : bucket.weights) put(body, weight.raw);
    }
    return kWeightsFormat.wrap(body);
}

Weights decode_weights(std::string_view bytes) {
    std::string_view body = kWeightsFormat.unwrap(bytes);
    Weights weights;
    for (std::vector<LogWeight>* list : lists_of(weights)) {
        if (take<std::uint32_t>(body) != list->size()) {
            throw std::runtime_error("a list of weights has the wrong length");
        }
        for (LogWeight& weight : *list) weight.raw = take<std::int16_t>(body);
    }
    const std::size_t buckets = take<std::uint32_t>(body);
    if (buckets == 0 || body.size() != buckets * sizeof(ShapeTable::Bucket)) {
        throw std::runtime_error("the table of shapes has the wrong length");
    }
    weights.prior.shapes.buckets.resize(buckets);
    for (ShapeTable::Bucket& bucket : weights.prior.shapes.buckets) {
        for (std::uint16_t& check : bucket.checks) {
            check = take<std::uint16_t>(body);
            if (check != 0 && std::find(bucket.checks.data(), &check, check) != &check) {
                throw std::runtime_error("a shape is listed twice");
            }
        }
        for (LogWeight& weight : bucket.weights) weight.raw = take<std::int16_t>(body);
    }
    return weights;
}

std::shared_ptr<const Weights> built_in_weights() {
    static const auto kWeights =
        std::make_shared<const Weights>(decode_weights({kWeightsBytes, kWeightsSize}));
    return kWeights;
}

}  // namespace hayago::playout

#include "playout/model/weights_file.hpp"

#include <cstdint>
#include <fstream>
#include <stdexcept>

#include <fmt/core.h>

namespace hayago::playout {
namespace {

constexpr std::string_view kMagic = "hayago-w";
constexpr std::uint32_t kVersion = 1;

/// FNV-1a.
std::uint32_t checksum(std::string_view bytes) {
    std::uint32_t sum = 2166136261U;
    for (const char byte : bytes) sum = (sum ^ static_cast<std::uint8_t>(byte)) * 16777619U;
    return sum;
}

template <class Integer>
void put(std::string& bytes, Integer value) {
    for (std::size_t i = 0; i < sizeof value; ++i) bytes += static_cast<char>(value >> (8 * i));
}

/// Reads an integer off the front of `bytes`.
template <class Integer>
Integer take(std::string_view& bytes) {
    if (bytes.size() < sizeof(Integer)) throw std::runtime_error("it is cut short");
    std::uint32_t value = 0;
    for (std::size_t i = 0; i < sizeof(Integer); ++i) {
        value |= std::uint32_t{static_cast<std::uint8_t>(bytes[i])} << (8 * i);
    }
    bytes.remove_prefix(sizeof(Integer));
    return static_cast<Integer>(value);
}

/// The plain lists of weights, in the order of the file.
auto lists_of(auto& weights) {
    return std::array{&weights.policy.shapes, &weights.policy.answers, &weights.policy.tactics,
                      &weights.policy.self_ataris, &weights.prior.features};
}

/// Checks the magic, version and checksum, and returns what lies between them.
std::string_view body_of(std::string_view file) {
    if (!file.starts_with(kMagic)) throw std::runtime_error("it is not a hayago weights file");
    std::string_view body = file.substr(kMagic.size());
    if (const auto version = take<std::uint32_t>(body); version != kVersion) {
        throw std::runtime_error(
            fmt::format("it has format version {}, and this hayago reads {}", version, kVersion));
    }
    const auto expected = take<std::uint32_t>(body);
    if (checksum(body) != expected) {
        throw std::runtime_error("it is damaged or cut short: the checksum does not match");
    }
    return body;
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
    std::string file{kMagic};
    put(file, kVersion);
    put(file, checksum(body));
    return file + body;
}

Weights decode_weights(std::string_view bytes) {
    std::string_view body = body_of(bytes);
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
        for (auto* check = bucket.checks.begin(); check != bucket.checks.end(); ++check) {
            *check = take<std::uint16_t>(body);
            if (*check != 0 && std::find(bucket.checks.begin(), check, *check) != check) {
                throw std::runtime_error("a shape is listed twice");
            }
        }
        for (LogWeight& weight : bucket.weights) weight.raw = take<std::int16_t>(body);
    }
    return weights;
}

std::shared_ptr<const Weights> load_weights(const std::filesystem::path& path) {
    try {
        std::error_code ignored;
        if (!std::filesystem::is_regular_file(path, ignored)) {
            throw std::runtime_error("there is no such file");
        }
        std::ifstream file{path, std::ios::binary};
        if (!file) throw std::runtime_error("it cannot be opened");
        std::string bytes(kMaxWeightsBytes + 1, '\0');
        file.read(bytes.data(), std::ssize(bytes));
        bytes.resize(file.gcount());
        if (bytes.size() > kMaxWeightsBytes) throw std::runtime_error("it is larger than 4 MiB");
        return std::make_shared<const Weights>(decode_weights(bytes));
    } catch (const std::runtime_error& error) {
        throw std::runtime_error(
            fmt::format("cannot load weights from {}: {}", path.string(), error.what()));
    }
}

}  // namespace hayago::playout

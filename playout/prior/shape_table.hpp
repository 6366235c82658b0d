#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <vector>

#include "playout/core/log_weight.hpp"

namespace hayago::playout {

/// The hash of a shape, the same for all its rotations and reflections.
enum class ShapeKey : std::uint32_t {};

/// The weights of the shapes that training met often enough. A look-up reads one cache line.
///
/// A key's high bits choose a bucket and only its low half is stored, so about one unknown shape
/// in ten thousand is taken for a known one.
struct ShapeTable {
    static constexpr int kBucketSlots = 8;
    static constexpr int kUnknown = -1;

    struct alignas(32) Bucket {
        std::array<std::uint16_t, kBucketSlots> checks{};  ///< Zero marks a free slot.
        std::array<LogWeight, kBucketSlots> weights{};

        friend bool operator==(const Bucket&, const Bucket&) = default;
    };

    std::vector<Bucket> buckets = std::vector<Bucket>(1);

    [[nodiscard]] int slots() const { return static_cast<int>(buckets.size()) * kBucketSlots; }
    [[nodiscard]] LogWeight& weight(unsigned slot) {
        return buckets[slot / kBucketSlots].weights[slot % kBucketSlots];
    }
    [[nodiscard]] LogWeight weight(unsigned slot) const {
        return buckets[slot / kBucketSlots].weights[slot % kBucketSlots];
    }

    void prefetch(ShapeKey key) const { __builtin_prefetch(&buckets[bucket_of(key)]); }

    /// The key's slot, or kUnknown.
    [[nodiscard]] int find(ShapeKey key) const {
        using Checks [[gnu::vector_size(16)]] = std::uint16_t;
        const int bucket = bucket_of(key);
        Checks checks;
        std::memcpy(&checks, buckets[bucket].checks.data(), sizeof checks);
        // No two checks in a bucket are equal, so at most one lane keeps its number.
        const Checks numbers = Checks(checks == check_of(key)) & Checks{1, 2, 3, 4, 5, 6, 7, 8};
        const auto halves = std::bit_cast<std::array<std::uint64_t, 2>>(numbers);
        const auto number =
            static_cast<int>(((halves[0] | halves[1]) * 0x0001000100010001U) >> 48U);
        return (bucket * kBucketSlots + number - 1) | -int{number == 0};
    }

    /// Does nothing if the key's bucket is full.
    void insert(ShapeKey key) {
        for (std::uint16_t& check : buckets[bucket_of(key)].checks) {
            if (check == 0) check = check_of(key);
            if (check == check_of(key)) return;
        }
    }

    friend bool operator==(const ShapeTable&, const ShapeTable&) = default;

private:
    [[nodiscard]] int bucket_of(ShapeKey key) const {
        return static_cast<int>((static_cast<std::uint64_t>(key) * buckets.size()) >> 32U);
    }
    [[nodiscard]] static std::uint16_t check_of(ShapeKey key) {
        return std::max<std::uint16_t>(static_cast<std::uint16_t>(key), 1);
    }
};

}  // namespace hayago::playout

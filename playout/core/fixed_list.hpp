#pragma once

#include <array>
#include <cassert>
#include <cstddef>
#include <span>

namespace hayago::playout {

/// A list that never allocates, for hot loops. The caller keeps it within its capacity.
template <class Value, std::size_t Capacity>
class FixedList {
public:
    FixedList() {}  // NOLINT(modernize-use-equals-default)

    void push_back(const Value& value) {
        assert(size_ < Capacity);
        values_[size_++] = value;
    }
    /// Appends without a branch. There must be room either way.
    void push_back_if(bool condition, const Value& value) {
        assert(size_ < Capacity);
        values_[size_] = value;
        size_ += condition ? 1 : 0;
    }
    /// Returns `count` new places at the end, for the caller to fill.
    [[nodiscard]] std::span<Value> extend(std::size_t count) {
        assert(size_ + count <= Capacity);
        size_ += count;
        return {end() - count, count};
    }
    /// Keeps the first `size` values.
    void truncate(std::size_t size) { size_ = size; }
    void clear() { size_ = 0; }

    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] bool empty() const { return size_ == 0; }
    [[nodiscard]] bool full() const { return size_ == Capacity; }
    [[nodiscard]] Value& operator[](std::size_t index) { return values_[index]; }
    [[nodiscard]] const Value& operator[](std::size_t index) const { return values_[index]; }
    [[nodiscard]] Value* begin() { return values_.data(); }
    [[nodiscard]] Value* end() { return values_.data() + size_; }
    [[nodiscard]] const Value* begin() const { return values_.data(); }
    [[nodiscard]] const Value* end() const { return values_.data() + size_; }

private:
    std::size_t size_ = 0;
    union {  // So that the room is left untouched until it is used.
        std::array<Value, Capacity> values_;  // NOLINT(readability-identifier-naming)
    };
};

}  // namespace hayago::playout

#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <initializer_list>
#include <numeric>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/variant.h>
#include <nanobind/stl/vector.h>
#include <hayago/grid.hpp>

// How Go's values look in Python.
namespace hayago::python {

namespace nb = nanobind;
using namespace nb::literals;

template <class Value>
using Array = nb::ndarray<nb::numpy, Value>;

/// Filled with zeros.
template <class Value>
Array<Value> new_array(const std::vector<std::size_t>& shape) {
    const auto count = std::reduce(shape.begin(), shape.end(), std::size_t{1}, std::multiplies{});
    auto* const values = new Value[count]{};
    const nb::capsule owner{values, [](void* all) noexcept { delete[] static_cast<Value*>(all); }};
    return {values, shape.size(), shape.data(), owner};
}

inline std::size_t rows(Size size) { return size.height; }
inline std::size_t columns(Size size) { return size.width; }
/// The points in reading order, and then the pass.
inline std::size_t actions(Size size) { return size.area() + 1; }

inline std::size_t index_of(Point point, Size size) {
    return (size.height - 1 - point.row) * size.width + point.col;
}

inline std::optional<Point> point_at(std::size_t index, Size size) {
    if (index == actions(size) - 1) return std::nullopt;
    const auto [row, col] = std::div(static_cast<int>(index), size.width);
    return Point{col, size.height - 1 - row};
}

inline Array<float> array_of(const Grid<float>& grid) {
    Array<float> array = new_array<float>({rows(grid.size()), columns(grid.size())});
    std::ranges::copy(grid, array.data());
    return array;
}

inline std::string name_of(Point point) { return to_string(point); }
inline std::string name_of(Move move) { return move.point ? to_string(*move.point) : "pass"; }

template <class Item>
std::vector<std::string> names_of(const std::vector<Item>& items) {
    std::vector<std::string> names(items.size());
    std::ranges::transform(items, names.begin(), [](Item item) { return name_of(item); });
    return names;
}

/// Throws std::invalid_argument if the text could not be read.
template <class Value>
Value required(std::optional<Value> value, const std::string& text, const std::string& wanted) {
    if (!value) throw std::invalid_argument{"expected " + wanted + ", not '" + text + "'"};
    return *value;
}

inline Point point_named(const std::string& name) {
    return required(parse_point(name), name, "a point, such as 'D4'");
}

inline Color color_named(const std::string& name) {
    return required(parse_color(name), name, "'black' or 'white'");
}

inline std::string_view view_of(const nb::bytes& bytes) { return {bytes.c_str(), bytes.size()}; }

}  // namespace hayago::python

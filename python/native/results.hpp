#pragma once

#include <hayago/playouts.hpp>
#include <hayago/review.hpp>
#include <hayago/solve.hpp>

#include "python/native/values.hpp"

// Each makes the class of hayago/results.py that holds its argument.
namespace hayago::python {

[[nodiscard]] nb::any result_of(const PlayoutResults& results);
[[nodiscard]] nb::any result_of(const Snapshot& snapshot);
[[nodiscard]] nb::any result_of(const Decision& decision);
[[nodiscard]] nb::any result_of(const Judgment& judgment);
[[nodiscard]] nb::any result_of(const Solution& solution);
/// `record` is the file, with the review written into it.
[[nodiscard]] nb::any result_of(const Review& review, const std::string& record);

}  // namespace hayago::python

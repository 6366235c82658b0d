#pragma once

#include <hayago/review.hpp>

namespace hayago {

/// Puts the figures of a review of the main line into the ledgers, for `stored_review`.
void store_figures(sgf::Tree& tree, const Review& review);

}  // namespace hayago

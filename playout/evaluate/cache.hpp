#pragma once

#include <memory>

#include "playout/evaluate/evaluator.hpp"

namespace hayago::playout {

/// Puts the process's cache of recent evaluations before `evaluator`, which must be the one that
/// the factory's settings ask for.
///
/// Each position gets a seed from its own key and the settings' seed. So an answer is the same
/// whether it is found or made, and no search can tell which others have used the cache.
[[nodiscard]] std::unique_ptr<Evaluator> with_cache(std::unique_ptr<Evaluator> evaluator,
                                                    const Factory& factory, Size size);

}  // namespace hayago::playout

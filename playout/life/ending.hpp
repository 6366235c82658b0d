#pragma once

#include "playout/evaluate/evaluator.hpp"

namespace hayago::playout {

/// Counts the game that a leaf's line ends, in place of its value and ownership. Unless dead stones
/// stay, that ownership must say which they are.
///
/// False, with the leaf as it was, if a chain is in doubt or a border open: play would go on.
bool count_ending(Leaf& leaf, const Root& root);

}  // namespace hayago::playout

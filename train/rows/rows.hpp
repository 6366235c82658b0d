#pragma once

#include <iosfwd>
#include <optional>

#include "playout/kernel/factory.hpp"

namespace hayago::train {

/// Reads positions, one to a line, and writes the network's inputs for each: its planes, its
/// scalars and its bonus. With no count of `playouts`, that varies, so that the network learns to
/// use any. Throws std::runtime_error, naming the line.
void write_rows(const playout::Factory& factory, std::optional<int> playouts,
                std::istream& positions, std::ostream& rows);

}  // namespace hayago::train

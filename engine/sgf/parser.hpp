#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string_view>

#include "engine/sgf/source.hpp"

// The syntax of SGF: trees, nodes, properties and values. It knows nothing of Go.
namespace hayago::sgf {

/// One value of a property. Its text is valid only until the source is next read.
struct Property {
    std::string_view name;   ///< The capitals alone: FF[1]'s "SiZe" is "SZ".
    std::string_view value;  ///< With its escapes.
    std::size_t offset = 0;
};

using PropertyVisitor = std::function<void(const Property&)>;

/// Whether a game tree opens at `offset`.
[[nodiscard]] bool tree_opens_at(Source& source, std::size_t offset);

/// Visits the main line of the tree that opens at `start`, checks the syntax of its variations,
/// and returns the offset after it. It keeps no stack, however deep the tree. Throws Error.
std::size_t parse_tree(Source& source, std::size_t start, const PropertyVisitor& visit);

}  // namespace hayago::sgf

#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

#include "engine/sgf/source.hpp"

// The syntax of SGF: trees, nodes, properties and values. It knows nothing of Go.
namespace hayago::sgf {

inline constexpr std::string_view kNotSgf =
    "this is not a Go record: it is not SGF, where a game opens with \"(;\"";

/// One value of a property. Its text is valid only until the source is next read.
struct Value {
    std::string_view name;   ///< The capitals alone: FF[1]'s "SiZe" is "SZ".
    std::string_view bytes;  ///< With its escapes.
    std::size_t offset = 0;
    bool is_first = true;  ///< Of those that follow the name.
};

/// Is told the parts of a tree, in the order of the file. The tree itself is a variation too.
class Listener {
public:
    virtual ~Listener() = default;
    virtual void open_variation() {}
    virtual void close_variation() {}
    virtual void begin_node() {}
    virtual void add(const Value& /*value*/) {}
};

/// Where the first tree from `offset` on opens. Mail headers and the like may stand before it.
[[nodiscard]] std::optional<std::size_t> find_game(Source& source, std::size_t offset = 0);

/// Reads the tree that opens at `start`, and returns the offset after it. It keeps no stack,
/// however deep the tree. Throws Error.
std::size_t parse_tree(Source& source, std::size_t start, Listener& listener);

}  // namespace hayago::sgf

// From the bytes of a file to trees, and back.

#include <sstream>
#include <utility>

#include <hayago/sgf_tree.hpp>

#include "engine/sgf/parser.hpp"
#include "engine/sgf/text.hpp"

namespace hayago::sgf {

class TreeBuilder final : public Listener {
public:
    /// `parts` counts the nodes and values of the whole file.
    explicit TreeBuilder(std::size_t& parts) : parts_{parts} {}

    void open_variation() override {
        forks_.push_back(last_);
        is_in_node_ = false;
        is_bare_ = true;
    }

    void close_variation() override {
        if (is_bare_) begin_node();  // It may be what ends the main line.
        last_ = forks_.back();
        forks_.pop_back();
        is_in_node_ = false;
    }

    void begin_node() override {
        count_part();
        last_ = std::exchange(has_root_, true) ? tree_.add_child(last_) : Tree::kRoot;
        is_in_node_ = true;
        is_bare_ = false;
    }

    void add(const Value& value) override {
        if (!is_in_node_) begin_node();
        count_part();
        std::vector<Property>& properties = tree_[last_].properties;
        if (value.is_first) properties.push_back({std::string{value.name}, {}});
        properties.back().values.emplace_back(value.bytes);
    }

    [[nodiscard]] Tree finish(const GameBytes& game) && {
        if (game.is_utf8_in_spite_of(tree_.charset())) tree_.wrong_charset_ = tree_.charset();
        return std::move(tree_);
    }

private:
    void count_part() {
        if (++parts_ <= kMaxParts) return;
        throw Error{"the file is past the limit of " + std::to_string(kMaxParts) +
                    " nodes and values"};
    }

    std::size_t& parts_;
    Tree tree_;
    Tree::Id last_ = Tree::kRoot;
    std::vector<Tree::Id> forks_;
    bool has_root_ = false;
    bool is_in_node_ = false;
    bool is_bare_ = false;  // Whether the open variation has no node yet.
};

namespace {

std::string spell_node(const Node& node) {
    std::string text = ";";
    for (const auto& [name, values] : node.properties) {
        text += name;
        for (const std::string& value : values) text += '[' + value + ']';
    }
    return text;
}

std::string spell_tree(const Tree& tree) {
    constexpr std::size_t kColumns = 72;
    std::string text = "(";
    std::size_t line_start = 0;
    std::vector<Tree::Id> forks;  // Of the variations that are open.
    for (const Tree::Id id : tree.nodes()) {
        const std::optional<Tree::Id> parent = tree.parent(id);
        const bool is_variation = parent && tree.children(*parent).size() > 1;
        if (is_variation && tree.children(*parent).front() != id) {
            for (; forks.back() != *parent; forks.pop_back()) text += ')';
            text += ')';
        } else if (is_variation) {
            forks.push_back(*parent);
        }
        if (is_variation || parent == Tree::kRoot || text.size() - line_start >= kColumns) {
            text += is_variation ? "\n(" : "\n";
            line_start = text.size();
        }
        text += spell_node(tree[id]);
    }
    return text.append(forks.size() + 1, ')');
}

}  // namespace

Collection parse_collection(std::string_view bytes) {
    if (bytes.empty()) throw Error{"the record is empty"};
    std::istringstream input{std::string{bytes.substr(0, kMostBytesRead)}};
    Source source{input};
    std::size_t size = 0;
    while (source.at(size) != Source::kEnd) ++size;

    Collection collection{.wide_encoding = std::string{source.wide_encoding()}};
    std::size_t parts = 0;
    std::size_t end = 0;
    try {
        while (const std::optional<std::size_t> start = find_game(source, end)) {
            TreeBuilder builder{parts};
            const std::size_t after = parse_tree(source, *start, builder);
            collection.games.push_back(std::move(builder).finish(source.game(*start, after)));
            collection.margins.emplace_back(source.view(end, *start - end));
            end = after;
        }
    } catch (const Error& error) {
        if (collection.games.empty()) throw;
        collection.error = error.what();
    }
    if (collection.games.empty()) throw Error{std::string{kNotSgf}};
    collection.margins.emplace_back(source.view(end, size - end));
    return collection;
}

std::string write_collection(const Collection& collection) {
    const auto& [games, margins, wide_encoding, error] = collection;
    if (games.empty()) throw Error{"the collection has no game"};
    std::string bytes;
    for (std::size_t i = 0; i < games.size(); ++i) {
        bytes += i + 1 < margins.size() ? margins[i] : std::string(i > 0 ? 1 : 0, '\n');
        bytes += spell_tree(games[i]);
    }
    bytes += margins.empty() ? "\n" : margins.back();
    if (!wide_encoding.empty()) bytes = Converter{"UTF-8", wide_encoding}.finish(bytes);

    if (parse_collection(bytes).games != games) {
        throw Error{"the record would not read back: a name is bad, or a value lacks an escape"};
    }
    return bytes;
}

}  // namespace hayago::sgf

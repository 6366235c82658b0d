#include <hayago/sgf_tree.hpp>

#include <algorithm>
#include <utility>

#include "engine/sgf/text.hpp"

namespace hayago::sgf {

const Property* Node::find(std::string_view name) const {
    const auto found = std::ranges::find(properties, name, &Property::name);
    return found == properties.end() ? nullptr : &*found;
}

void Node::set(std::string_view name, std::vector<std::string> values) {
    const auto found = std::ranges::find(properties, name, &Property::name);
    if (found == properties.end()) {
        properties.push_back({std::string{name}, std::move(values)});
    } else {
        found->values = std::move(values);
    }
}

void Node::erase(std::string_view name) {
    std::erase_if(properties, [&](const Property& property) { return property.name == name; });
}

std::vector<Tree::Id> Tree::main_line() const {
    std::vector<Id> line{kRoot};
    while (!children(line.back()).empty()) line.push_back(children(line.back()).front());
    return line;
}

std::vector<Tree::Id> Tree::nodes() const {
    std::vector<Id> in_order;
    for (std::vector<Id> waiting{kRoot}; !waiting.empty();) {
        in_order.push_back(waiting.back());
        waiting.pop_back();
        const std::span<const Id> next = children(in_order.back());
        waiting.insert(waiting.end(), next.rbegin(), next.rend());
    }
    return in_order;
}

Tree::Id Tree::add_child(Id parent, Node node) {
    entries_.at(parent).children.push_back(entries_.size());
    entries_.push_back({.node = std::move(node), .parent = parent});
    return entries_.size() - 1;
}

void Tree::promote(Id id) {
    const std::optional<Id> fork = parent(id);
    if (!fork) return;
    std::vector<Id>& siblings = entries_[*fork].children;
    const auto place = std::ranges::find(siblings, id);
    std::rotate(siblings.begin(), place, place + 1);
}

void Tree::remove(Id id) {
    if (const auto fork = std::exchange(entries_.at(id).parent, std::nullopt)) {
        std::erase(entries_[*fork].children, id);
    }
}

std::string_view Tree::charset() const {
    const Property* const named = (*this)[kRoot].find("CA");
    if (named == nullptr || named->values.empty()) return {};
    const std::string_view name = named->values.front();
    return !name.empty() && name == wrong_charset_ ? "UTF-8" : name;
}

std::string Tree::text(Id id, std::string_view name) const {
    const Property* const property = (*this)[id].find(name);
    if (property == nullptr || property->values.empty()) return {};
    return text_of(property->values.front(), charset());
}

void Tree::set_text(Id id, std::string_view name, std::string_view text) {
    std::optional<std::string> value = from_utf8(escape(text), charset());
    if (!value) throw Error{"the text cannot be written in " + excerpt(charset())};
    (*this)[id].set(name, {std::move(*value)});
}

bool operator==(const Tree& left, const Tree& right) {
    return std::ranges::equal(left.nodes(), right.nodes(), [&](Tree::Id one, Tree::Id other) {
        return left[one] == right[other] &&
               left.children(one).size() == right.children(other).size();
    });
}

}  // namespace hayago::sgf

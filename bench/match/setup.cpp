#include "bench/match/setup.hpp"

namespace hayago::match {

std::string Setup::command(Side side) const {
    std::string text = commands[side];
    if (!limit) return text;
    for (auto at = text.find(kPlaceholder); at != std::string::npos; at = text.find(kPlaceholder)) {
        text.replace(at, kPlaceholder.size(), std::to_string(*limit));
    }
    return text;
}

}  // namespace hayago::match

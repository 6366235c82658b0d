#include "engine/sgf/servers.hpp"

#include <algorithm>
#include <array>
#include <string>

#include "engine/board/ascii.hpp"

namespace hayago::sgf {
namespace {

struct Server {
    std::string_view name;
    std::array<std::string_view, 2> signs;  ///< Whole words, in lower case.
    Rules (*rules)();                       ///< Null if its games vary.
};

constexpr std::array kServers{
    Server{kFox, {"foxwq"}, nullptr},
    Server{"IGS", {"igs", "pandanet"}, Rules::japanese},
    Server{"Tygem", {"tygem", "tygembaduk"}, Rules::korean},
    Server{"WBaduk", {"wbaduk", "cyberoro"}, Rules::korean},
    Server{"CGOS", {"cgos"}, Rules::chinese},
};

}  // namespace

std::string_view server_named_in(std::string_view value) {
    std::string words = ' ' + ascii::to_lower(value) + ' ';
    std::ranges::replace_if(
        words, [](char c) { return !ascii::is_letter(c); }, ' ');
    for (const Server& server : kServers) {
        const auto is_there = [&](std::string_view sign) {
            return !sign.empty() && ascii::mentions(words, ' ' + std::string{sign} + ' ');
        };
        if (value == server.name || std::ranges::any_of(server.signs, is_there)) return server.name;
    }
    return {};
}

std::optional<Rules> usual_rules_on(std::string_view server) {
    for (const Server& known : kServers) {
        if (known.name == server && known.rules != nullptr) return known.rules();
    }
    return std::nullopt;
}

}  // namespace hayago::sgf

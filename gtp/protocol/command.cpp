#include "gtp/protocol/command.hpp"

#include <fmt/core.h>

namespace hayago::gtp {

void check_usage(const Request& request, std::string_view usage) {
    const std::size_t given = request.args.size();
    const bool too_few = given < split(usage.substr(0, usage.find('[')), ' ').size();
    const bool too_many =
        given > split(usage, ' ').size() && usage.find("...") == std::string_view::npos;
    if (too_few || too_many) {
        throw Failure{fmt::format("syntax error: {} takes {}", request.name,
                                  usage.empty() ? "no arguments" : usage)};
    }
}

}  // namespace hayago::gtp

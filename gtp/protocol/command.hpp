#pragma once

#include <algorithm>
#include <exception>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "gtp/protocol/connection.hpp"
#include "gtp/protocol/request.hpp"
#include "gtp/protocol/words.hpp"

namespace hayago::gtp {

/// One row of a command table. Dispatch, the count of arguments and the help all come from it.
template <class Context>
struct BasicCommand {
    std::string_view name;
    /// A word for each argument. Those from the first `[` on are optional, and `...` allows more.
    std::string_view usage;
    /// Returns the reply, or throws a Failure having changed nothing.
    std::string (*run)(Context& context, const Args& args);
};

/// Throws a Failure unless the request has as many arguments as `usage` asks for.
void check_usage(const Request& request, std::string_view usage);

/// Waits for one line of input and answers it.
template <class Context>
void answer_next(Connection& connection, std::span<const BasicCommand<Context>> commands,
                 Context& context) {
    const std::optional<Request> request = connection.next_request();
    if (!request) return;
    try {
        const auto command =
            std::ranges::find(commands, request->name, &BasicCommand<Context>::name);
        if (command == commands.end()) throw Failure{"unknown command"};
        check_usage(*request, command->usage);
        connection.succeed(command->run(context, request->args));
    } catch (const std::exception& error) {
        connection.fail(error.what());
    }
}

}  // namespace hayago::gtp

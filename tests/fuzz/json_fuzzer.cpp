// Feeds arbitrary lines to the analysis engine. Each reply must be one line of JSON, and a query
// that is taken must be one that can be played out.

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <string>

#include <nlohmann/json.hpp>

#include "gtp/json/server.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace hayago;
    const auto check = [](std::string_view line) {
        const auto reply = nlohmann::json::parse(line, nullptr, false);
        if (!reply.is_object() || line.find('\n') != line.size() - 1) std::abort();
        if (reply.contains("error") && reply.contains("turnNumber") && !reply.contains("action")) {
            std::abort();
        }
    };
    // The cheapest playouts, since they are not what is being tested.
    gtp::json::Server server{
        {.settings = {.memory_mib = 4, .policy = Policy::Uniform, .use_network = false}},
        {.replies = check}};
    const std::string input{data, data + size};
    for (const std::string_view line : gtp::split(input, '\n')) server.take({std::string{line}});
    server.step();
    server.take({R"({"id": "", "action": "terminate_all"})"});
    if (server.step()) std::abort();
    return 0;
}

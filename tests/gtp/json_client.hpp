#pragma once

#include <string>
#include <vector>

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "gtp/json/server.hpp"

namespace hayago::gtp {

/// A test's end of `hayago analysis`, where each step of a search takes a tenth of a second.
/// How many visits a step makes depends on the machine, but it is at least one.
class JsonClient {
public:
    explicit JsonClient(int threads = 1, const json::Defaults& defaults = {.limit = {.visits = 10}},
                        const std::shared_ptr<const playout::Network>& network = {})
        : server{{.settings = {.threads = threads, .memory_mib = 16, .network = network},
                  .defaults = defaults,
                  .version = "1.2.3"},
                 {.replies =
                      [this](std::string_view line) {
                          text += line;
                          replies.push_back(json::Value::parse(line));
                      },
                  .notes = [this](std::string_view line) { notes += line; }},
                 [this] { return now_ += Seconds{0.1}; }} {}

    /// A query on an empty 9x9 board, with `changes` made to it.
    void send(std::string_view id, std::string_view changes = "{}") {
        json::Value query{{"id", id},        {"rules", "chinese"}, {"komi", 7.5},
                          {"boardXSize", 9}, {"boardYSize", 9},    {"moves", json::Value::array()}};
        query.merge_patch(json::Value::parse(changes));
        server.take({query.dump()});
    }

    void work(int steps = 100'000) {
        while (steps-- > 0 && server.step()) {
        }
    }

    /// The last reply to such a query.
    json::Value ask(std::string_view changes) {
        send("asked", changes);
        work();
        return replies.back();
    }

    /// Of the last results of turns, in their order.
    [[nodiscard]] std::vector<std::string> finished() const {
        std::vector<std::string> ids;
        for (const json::Value& reply : replies) {
            if (!reply.value("isDuringSearch", true)) ids.push_back(reply["id"]);
        }
        return ids;
    }

    std::string text;
    std::string notes;
    std::vector<json::Value> replies;
    json::Server server;

private:
    Seconds now_{};
};

}  // namespace hayago::gtp

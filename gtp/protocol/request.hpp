#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace hayago::gtp {

/// The words after a command's name.
struct Args {
    std::vector<std::string> words{};
    std::string text{};     ///< The same with their spacing kept, for file names.
    std::string comment{};  ///< From any `#` on.

    [[nodiscard]] std::size_t size() const { return words.size(); }
    [[nodiscard]] const std::string& operator[](std::size_t index) const { return words.at(index); }
};

/// One command line: `[id] name args`.
struct Request {
    std::string id{};  ///< Digits to echo in the reply, or empty.
    std::string name{};
    Args args{};
};

/// Cleans and splits a line as GTP prescribes. Blank lines and comments give nothing.
[[nodiscard]] std::optional<Request> parse_request(std::string_view line);

}  // namespace hayago::gtp

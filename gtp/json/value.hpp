#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

#include <nlohmann/json_fwd.hpp>

// Reading JSON that a client sent. Each function throws a Failure that says what was expected.
namespace hayago::gtp::json {

using Value = nlohmann::json;
/// Is told of something that was understood, but cannot be done just as asked.
using Warn = std::function<void(const std::string& warning)>;

inline constexpr int kMaxNesting = 16;

/// What lies deeper than kMaxNesting is dropped, and `is_too_deep` is set.
[[nodiscard]] Value parse(std::string_view text, bool& is_too_deep);
/// On one line, with its end and nothing that a terminal would obey. Bytes that are not UTF-8
/// become U+FFFD.
[[nodiscard]] std::string line_of(const Value& value);

[[nodiscard]] std::int64_t as_integer(const Value& value, std::int64_t min, std::int64_t max);
[[nodiscard]] double as_number(const Value& value, double min, double max);
[[nodiscard]] bool as_boolean(const Value& value);
[[nodiscard]] const std::string& as_text(const Value& value);
/// A string as it is, and anything else as JSON, which is how KataGo takes a setting.
[[nodiscard]] std::string as_word(const Value& value);
[[nodiscard]] const Value& as_array(const Value& value);
[[nodiscard]] const Value& as_object(const Value& value);

}  // namespace hayago::gtp::json

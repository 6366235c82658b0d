#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace hayago::gtp {

/// A refusal of the user's input. Whatever throws it has changed nothing.
class Failure : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// Runs `step`, and says where any error in it arose.
template <class Step>
void at_place(std::string_view place, const Step& step) {
    try {
        step();
    } catch (const std::exception& error) {
        throw Failure{std::string{place} + ": " + error.what()};
    }
}

/// "syntax error: expected `what`, not 'word'".
[[nodiscard]] Failure expected(std::string_view what, std::string_view word);

/// The user's text, made short and plain enough to repeat in a message.
[[nodiscard]] std::string quote(std::string_view text);

/// The pieces between separators. Empty ones are left out.
[[nodiscard]] std::vector<std::string_view> split(std::string_view text, char separator);
[[nodiscard]] std::string_view trim(std::string_view text);
[[nodiscard]] std::string lower_case(std::string_view text);
/// Drops the UTF-8 byte-order mark that Windows programs put before their text.
[[nodiscard]] std::string_view without_byte_order_mark(std::string_view text);
/// Without a pair of single or double quotes around it.
[[nodiscard]] std::string_view unquoted(std::string_view text);
/// A file's name in UTF-8, as a person types it where no shell reads it: `~/` is their home.
[[nodiscard]] std::filesystem::path typed_path(std::string_view text);

// Each of these reads the whole word or nothing, whatever the locale.
[[nodiscard]] std::optional<std::int64_t> parse_integer(std::string_view word);
[[nodiscard]] std::optional<double> parse_number(std::string_view word);  ///< Always finite.
[[nodiscard]] std::optional<bool> parse_boolean(std::string_view word);

/// "expected `what`, not 'value'", for the value of a setting. The rest throw it.
[[nodiscard]] Failure bad_value(std::string_view what, std::string_view value);
[[nodiscard]] std::int64_t integer_in(std::string_view value, std::int64_t min, std::int64_t max);
[[nodiscard]] double number_in(std::string_view value, double min, double max);
[[nodiscard]] bool on_or_off(std::string_view value);

}  // namespace hayago::gtp

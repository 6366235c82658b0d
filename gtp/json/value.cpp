#include "gtp/json/value.hpp"

#include <cmath>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "gtp/protocol/words.hpp"

namespace hayago::gtp::json {
namespace {

Failure unexpected(std::string_view wanted, const Value& value) {
    return Failure{fmt::format("expected {}, not {}", wanted, quote(trim(line_of(value))))};
}

/// Empties what is nested too deeply for the library, which copies and prints by recursion.
bool prune(Value& value, int levels_left) {
    if (!value.is_structured()) return false;
    if (levels_left == 0) {
        value = nullptr;
        return true;
    }
    bool has_pruned = false;
    for (Value& part : value) has_pruned = prune(part, levels_left - 1) || has_pruned;
    return has_pruned;
}

}  // namespace

Value parse(std::string_view text, bool& is_too_deep) {
    try {
        Value value = Value::parse(text);
        is_too_deep = prune(value, kMaxNesting);
        return value;
    } catch (const Value::parse_error& error) {
        throw Failure{fmt::format("not JSON, at byte {} of {}", error.byte, quote(text))};
    } catch (const Value::out_of_range&) {
        throw Failure{fmt::format("a number is too large in {}", quote(text))};
    }
}

std::string line_of(const Value& value) {
    const std::string text = value.dump(-1, ' ', false, Value::error_handler_t::replace);
    // JSON itself escapes only the controls below the space.
    std::string line;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const bool is_high_control =
            text[i] == '\xC2' && static_cast<unsigned char>(text[i + 1]) < 0xA0;
        if (is_high_control) ++i;
        if (is_high_control || text[i] == '\x7F') {
            line += fmt::format("\\u{:04x}", static_cast<unsigned char>(text[i]));
        } else {
            line += text[i];
        }
    }
    return line + '\n';
}

std::int64_t as_integer(const Value& value, std::int64_t min, std::int64_t max) {
    // Some languages have only one kind of number, and write 500 as 500.0.
    const double number = value.is_number() ? value.get<double>() : 0.5;
    if (number != std::floor(number) || number < static_cast<double>(min) ||
        number > static_cast<double>(max)) {
        throw unexpected(fmt::format("a whole number from {} to {}", min, max), value);
    }
    return static_cast<std::int64_t>(number);
}

double as_number(const Value& value, double min, double max) {
    if (value.is_number() && value.get<double>() >= min && value.get<double>() <= max) {
        return value.get<double>();
    }
    throw unexpected(fmt::format("a number from {:g} to {:g}", min, max), value);
}

bool as_boolean(const Value& value) {
    if (!value.is_boolean()) throw unexpected("true or false", value);
    return value.get<bool>();
}

const std::string& as_text(const Value& value) {
    if (!value.is_string()) throw unexpected("a string", value);
    return value.get_ref<const std::string&>();
}

std::string as_word(const Value& value) {
    return value.is_string() ? as_text(value) : std::string{trim(line_of(value))};
}

const Value& as_array(const Value& value) {
    if (!value.is_array()) throw unexpected("an array", value);
    return value;
}

const Value& as_object(const Value& value) {
    if (!value.is_object()) throw unexpected("an object", value);
    return value;
}

}  // namespace hayago::gtp::json

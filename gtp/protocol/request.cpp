#include "gtp/protocol/request.hpp"

#include <algorithm>

#include "gtp/protocol/words.hpp"

namespace hayago::gtp {
namespace {

std::string clean_line(std::string_view line) {
    std::string clean{without_byte_order_mark(line.substr(0, line.find('#')))};
    std::ranges::replace(clean, '\t', ' ');
    std::erase_if(clean, [](unsigned char byte) { return byte < ' ' || byte == 127; });
    return clean;
}

std::string_view take_word(std::string_view& text) {
    const std::string_view word = text.substr(0, text.find(' '));
    text = trim(text.substr(word.size()));
    return word;
}

bool is_id(std::string_view word) {
    constexpr std::size_t kLongestId = 20;
    return word.size() <= kLongestId && word.find_first_not_of("0123456789") == std::string::npos;
}

}  // namespace

std::optional<Request> parse_request(std::string_view line) {
    const std::string clean = clean_line(line);
    std::string_view rest = trim(clean);
    if (rest.empty()) return std::nullopt;

    Request request{.name = std::string{take_word(rest)}};
    if (is_id(request.name)) {
        request.id = request.name;
        request.name = take_word(rest);
    }
    request.args.text = rest;
    request.args.comment = line.substr(std::min(line.find('#'), line.size()));
    for (const std::string_view word : split(rest, ' ')) request.args.words.emplace_back(word);
    return request;
}

}  // namespace hayago::gtp

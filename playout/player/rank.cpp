#include <hayago/rank.hpp>

#include <charconv>
#include <stdexcept>

#include "engine/board/ascii.hpp"

namespace hayago {

Rank Rank::kyu(int number) {
    if (number < 1 || number > kWeakestKyu) throw std::invalid_argument{"kyu run from 1 to 25"};
    return Rank{kWeakestKyu - number};
}

Rank Rank::dan(int number) {
    if (number < 1 || number > kStrongestDan) throw std::invalid_argument{"dan run from 1 to 5"};
    return Rank{kWeakestKyu + number - 1};
}

std::optional<Rank> Rank::parse(std::string_view text) {
    text = ascii::trim(text);
    int number = 0;
    const char* const digits_end =
        std::from_chars(text.data(), text.data() + text.size(), number).ptr;
    const std::string unit = ascii::to_lower(ascii::trim(text.substr(digits_end - text.data())));
    if (number < 1) return std::nullopt;
    if ((unit == "k" || unit == "kyu") && number <= kWeakestKyu) return kyu(number);
    if ((unit == "d" || unit == "dan") && number <= kStrongestDan) return dan(number);
    return std::nullopt;
}

std::string to_string(Rank rank) {
    const int above_first_kyu = rank.steps() - Rank::kWeakestKyu + 1;
    return above_first_kyu > 0 ? std::to_string(above_first_kyu) + 'd'
                               : std::to_string(1 - above_first_kyu) + 'k';
}

}  // namespace hayago

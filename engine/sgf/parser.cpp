#include "engine/sgf/parser.hpp"

#include <algorithm>
#include <string>

#include <hayago/sgf.hpp>

#include "engine/board/ascii.hpp"
#include "engine/sgf/text.hpp"

namespace hayago::sgf {
namespace {

constexpr int kEscape = 0x1B;

std::size_t skip_spaces(Source& source, std::size_t offset) {
    while (ascii::is_space(source.at(offset))) ++offset;
    return offset;
}

/// Whether a name with a capital in it, and then a bracket, stand at `offset`.
bool property_at(Source& source, std::size_t offset) {
    bool has_capital = false;
    for (; ascii::is_letter(source.at(offset)); ++offset) {
        has_capital = has_capital || ascii::is_upper(source.at(offset));
    }
    return has_capital && source.at(skip_spaces(source, offset)) == '[';
}

/// Whether what stands at `offset` reads as the SGF after a value, not as more of its text.
bool syntax_resumes_at(Source& source, std::size_t offset) {
    if (source.at(skip_spaces(source, offset)) == '[') return true;
    bool punctuated = false;
    bool closing = false;
    for (;; ++offset) {
        const int c = source.at(offset);
        if (ascii::is_space(c)) continue;
        if (c != ';' && c != '(' && c != ')') break;
        punctuated = true;
        closing = c == ')';
    }
    if (property_at(source, offset)) return !closing;
    // Any text may follow the last game, but a value would need another bracket to end it.
    while (punctuated && source.at(offset) != ']' && source.at(offset) != Source::kEnd) ++offset;
    return source.at(offset) == Source::kEnd;
}

class TreeParser {
public:
    TreeParser(Source& source, std::size_t start, Listener& listener)
        : source_{source}, listener_{listener}, start_{start}, next_{start} {}

    std::size_t parse() {
        do {
            next_ = skip_spaces(source_, next_);
            switch (const int c = source_.at(next_)) {
                case '(': open_variation(); break;
                case ')': close_variation(); break;
                case ';':
                    listener_.begin_node();
                    ++next_;
                    break;
                default:
                    if (!ascii::is_letter(c)) fail_expecting("a property, ';', '(' or ')'");
                    parse_property();
            }
        } while (depth_ > 0);
        return next_;
    }

private:
    void open_variation() {
        if (++depth_ > kMaxNesting) {
            source_.fail(next_,
                         "variations nest deeper than the limit of " + std::to_string(kMaxNesting));
        }
        listener_.open_variation();
        ++next_;
    }

    void close_variation() {
        listener_.close_variation();
        --depth_;
        ++next_;
    }

    void parse_property() {
        const std::size_t offset = next_;
        std::string name;
        for (; ascii::is_letter(source_.at(next_)); ++next_) {
            if (ascii::is_upper(source_.at(next_))) name += static_cast<char>(source_.at(next_));
        }
        if (name.empty()) source_.fail(offset, "the name of a property needs a capital letter");
        next_ = skip_spaces(source_, next_);
        if (source_.at(next_) != '[') fail_expecting("'[' after " + excerpt(name));

        for (bool is_first = true; source_.at(next_) == '['; is_first = false) {
            const std::size_t open = next_;
            const std::size_t close = closing_bracket(open);
            const std::string_view value = source_.view(open + 1, close - open - 1);
            if (name == "CA" && is_multibyte(value)) legacy_text_ = true;
            listener_.add({name, value, open, is_first});
            next_ = skip_spaces(source_, close + 1);
        }
    }

    /// A value ends at the first `]` that is not escaped, but for three doubtful cases, which are
    /// settled by whether SGF follows. In Shift-JIS, GBK and Big5 the second byte of a character
    /// may be `\` or `]`, and CA may come late, be absent or be wrong. Some servers leave the
    /// brackets in "name [3d]: hello" unescaped. And people type a lone `]` as it is.
    std::size_t closing_bracket(std::size_t open) {
        bool escaped = false;
        bool after_lead_byte = false;  // With nothing but backslashes since.
        int inner_brackets = 0;
        for (std::size_t offset = open + 1;; ++offset) {
            const int c = source_.at(offset);
            if (c == Source::kEnd) source_.fail(open, "the record is cut off inside this value");
            if (c == ']') {
                const bool doubtful = after_lead_byte || (inner_brackets > 0 && !escaped);
                if (doubtful ? syntax_resumes_at(source_, offset + 1)
                             : !escaped && !text_goes_on_at(offset + 1)) {
                    return offset;
                }
                inner_brackets = std::max(inner_brackets - 1, 0);
            } else if (c == kEscape && source_.at(offset + 1) == '$') {
                offset = end_of_shift(offset);
            } else if (c == '[') {
                ++inner_brackets;
            } else if (c >= 0x80 && !legacy_text_) {
                const std::size_t first = offset;
                while (source_.at(offset + 1) >= 0x80) ++offset;
                legacy_text_ = !is_utf8(source_.view(first, offset + 1 - first));
            }
            escaped = c == '\\' && !escaped;
            if (c != '\\') after_lead_byte = legacy_text_ && c >= 0x80;
        }
    }

    /// ISO 2022 spells characters with any of ASCII's, from one escape up to the one that shifts
    /// back. Gives the last such byte, or `start` if none shifts back.
    std::size_t end_of_shift(std::size_t start) {
        std::size_t offset = start + 1;
        while (source_.at(offset) > ' ') ++offset;
        return source_.at(offset) == kEscape ? offset - 1 : start;
    }

    /// Whether what follows a bracket cannot be SGF, and reaches another with no property between.
    bool text_goes_on_at(std::size_t offset) {
        for (;; ++offset) {
            const int c = source_.at(offset);
            if (c == ')') return false;  // It may end the game, which any text may follow.
            if (c != '(' && c != ';' && !ascii::is_space(c)) break;
        }
        if (source_.at(offset) == '[' || property_at(source_, offset)) return false;
        for (bool after_capital = false; source_.at(offset) != ']'; ++offset) {
            const int c = source_.at(offset);
            if (c == Source::kEnd || (c == '[' && after_capital)) return false;
            after_capital = ascii::is_upper(c);
        }
        return true;
    }

    [[noreturn]] void fail_expecting(const std::string& expected) {
        const int c = source_.at(next_);
        if (c == Source::kEnd) {
            source_.fail(start_, "the record is cut off: the game that opens here is never closed");
        }
        const std::string found = c > ' ' && c <= '~'
                                      ? std::string{'\'', static_cast<char>(c), '\''}
                                      : "byte " + std::to_string(c);
        source_.fail(next_, "expected " + expected + ", found " + found);
    }

    Source& source_;
    Listener& listener_;
    std::size_t start_;
    std::size_t next_;
    std::size_t depth_ = 0;
    bool legacy_text_ = false;  // Whether the game has shown that it is not in UTF-8.
};

bool tree_opens_at(Source& source, std::size_t offset) {
    if (source.at(offset) != '(') return false;
    const std::size_t first = skip_spaces(source, offset + 1);
    // Some editors leave out the first semicolon.
    return source.at(first) == ';' || property_at(source, first);
}

/// Any picture holds a "(;" by chance, but hardly a property of two capitals or a move after it.
bool surely_opens_at(Source& source, std::size_t offset) {
    offset = skip_spaces(source, offset + 1);
    if (source.at(offset) != ';') return false;
    offset = skip_spaces(source, offset + 1);
    const int first = source.at(offset);
    const int second = source.at(offset + 1);
    if (second == '[') return (first == 'B' || first == 'W') && source.at(offset + 4) == ']';
    return ascii::is_upper(first) && ascii::is_upper(second) && source.at(offset + 2) == '[';
}

}  // namespace

std::optional<std::size_t> find_game(Source& source, std::size_t offset) {
    for (bool is_binary = false; source.at(offset) != Source::kEnd; ++offset) {
        is_binary = is_binary || source.at(offset) == 0;
        if (tree_opens_at(source, offset) && (!is_binary || surely_opens_at(source, offset))) {
            return offset;
        }
    }
    return std::nullopt;
}

std::size_t parse_tree(Source& source, std::size_t start, Listener& listener) {
    return TreeParser{source, start, listener}.parse();
}

}  // namespace hayago::sgf

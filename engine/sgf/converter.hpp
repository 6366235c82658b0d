#pragma once

#include <memory>
#include <string>
#include <string_view>

namespace hayago::sgf {

/// iconv, for text that arrives in pieces. The encodings go by its names.
class Converter {
public:
    /// What cannot be converted becomes `replacement`, a unit at a time.
    Converter(const std::string& from, const std::string& to, std::string_view replacement = "");

    /// False for an encoding that iconv does not know. Nothing then comes out.
    [[nodiscard]] bool is_known() const { return handle_ != nullptr; }
    /// Whether nothing has had to be replaced.
    [[nodiscard]] bool is_exact() const { return is_exact_; }

    /// A character that the piece cuts in two comes out with the next.
    [[nodiscard]] std::string add(std::string_view bytes);
    /// The last piece, and all that has been held back.
    [[nodiscard]] std::string finish(std::string_view bytes = {});

private:
    std::string convert_pending(bool is_last);

    std::shared_ptr<void> handle_;
    std::size_t unit_;
    std::string replacement_;
    std::string pending_;
    bool is_exact_ = false;
};

}  // namespace hayago::sgf

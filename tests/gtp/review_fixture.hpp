#pragma once

#include <gmock/gmock.h>

#include "gtp/command_line.hpp"
#include "gtp/terminal/review.hpp"
#include "tests/gtp/client.hpp"

namespace hayago::gtp {

/// White's second move is in the very corner.
inline constexpr std::string_view kReviewedGame = "(;SZ[9]KM[7];B[ee];W[ce];B[gd];W[ia];B[cf])";

class ReviewCommand : public testing::Test {
protected:
    bool run(std::vector<std::string> arguments) {
        arguments.insert(arguments.begin(), {"review", "--threads", "1", "--seed", "1", "--memory",
                                             "16", "--visits", "20"});
        const Invocation invocation = parse_command_line(arguments);
        output_.clear();
        errors_.clear();
        return review_files(invocation.review, invocation.options,
                            {.output = [&](std::string_view text) { output_ += text; },
                             .error = [&](std::string_view text) { errors_ += text; },
                             .shows_progress = true,
                             .was_interrupted = [&] { return is_interrupted_(); },
                             .now = [] { return Seconds{}; }});
    }

    /// From when that text appears, in the progress bar or the output.
    void interrupt_at(const std::string& text) {
        is_interrupted_ = [this, text] {
            return (errors_ + output_).find(text) != std::string::npos;
        };
    }

    ScratchFolder folder_;
    std::string game_ = folder_.write("game.sgf", kReviewedGame);
    std::string output_;
    std::string errors_;
    std::function<bool()> is_interrupted_ = [] { return false; };
};

}  // namespace hayago::gtp

#include "gtp/terminal/review.hpp"

#include <algorithm>
#include <string>
#include <system_error>
#include <utility>

#include <fmt/core.h>

#include "engine/sgf/atomic_file.hpp"
#include "gtp/format/review.hpp"
#include "gtp/json/results.hpp"
#include "gtp/protocol/words.hpp"

namespace hayago::gtp {
namespace {

namespace fs = std::filesystem;

constexpr int kBarWidth = 40;

std::string progress_bar(int percent) {
    const auto done = static_cast<std::size_t>(percent * kBarWidth / 100);
    return fmt::format("\r[{:.<{}}] {:3}%", std::string(done, '#'), kBarWidth, percent);
}

/// One file's review, from reading it to writing what came of it.
class FileReview {
public:
    FileReview(fs::path file, const ReviewRequest& request, const Options& options,
               const Console& console)
        : file_{std::move(file)},
          request_{request},
          options_{options},
          console_{console},
          whole_{sgf::load_collection(file_)},
          output_{request.output.empty() ? fs::path{file_}.replace_extension(".review.sgf")
                                         : request.output} {}

    /// False if a game was bad.
    bool run() && {
        check_outputs();
        bool is_all_good = !whole_.error;
        if (whole_.error) complain(name_of(whole_.games.size()), *whole_.error);
        for (std::size_t game = 0; game < whole_.games.size() && !console_.was_interrupted();
             ++game) {
            try {
                review(game);
            } catch (const sgf::Error& error) {
                complain(name_of(game), error.what());
                is_all_good = false;
            }
        }
        if (!charts_.empty()) write_outputs();
        return is_all_good;
    }

private:
    [[nodiscard]] std::string name_of(std::size_t game) const {
        if (whole_.games.size() == 1 && !whole_.error) return plain_line(file_.string());
        return fmt::format("{}, game {}", plain_line(file_.string()), game + 1);
    }

    [[nodiscard]] fs::path chart_path(std::size_t game) const {
        return fs::path{output_}.replace_extension(game == 0 ? ".svg"
                                                             : fmt::format(".{}.svg", game + 1));
    }

    void complain(std::string_view place, std::string_view what) const {
        console_.error(fmt::format("hayago: {}: {}\n", place, what));
    }

    /// Before the work, so that none is wasted, and after, since that takes a while.
    void check_outputs() const {
        const fs::path folder = fs::absolute(output_).parent_path();
        if (!fs::is_directory(folder)) {
            throw Failure{fmt::format("{}: there is no such folder", folder.string())};
        }
        std::vector<fs::path> paths{output_};
        for (std::size_t game = 0; game < whole_.games.size(); ++game) {
            paths.push_back(chart_path(game));
        }
        for (const fs::path& path : paths) {
            if (fs::is_directory(path)) {
                throw Failure{fmt::format("{}: it is a folder", path.string())};
            }
            if (request_.force || !fs::exists(fs::symlink_status(path))) continue;
            throw Failure{fmt::format("{}: it exists already; --force replaces it", path.string())};
        }
    }

    void review(std::size_t game) {
        const sgf::Warn warn = [&](const std::string& text) { complain(name_of(game), text); };
        sgf::Tree& tree = whole_.games[game];
        const sgf::Record record = sgf::main_record(tree, warn);
        const Review review = review_on_console(record, options_, console_, warn);
        if (review.moves.empty() && !review.is_complete) return;

        annotate(tree, review);
        charts_.emplace_back(chart_path(game), review_chart(record, review));
        if (request_.json) {
            console_.output(json::review_line(file_.string(), game + 1, record, review));
            return;
        }
        const Game start = sgf::replay(
            record,
            {.rules = options_.rules, .before_move = 1, .on_repair = [](const std::string&) {}});
        console_.output(fmt::format("{}: {}, {} moves, komi {:g}, {} scoring\n{}\n", name_of(game),
                                    to_string(record.size), record.moves.size(), start.komi(),
                                    start.rules().scoring == Scoring::Area ? "area" : "territory",
                                    review_text(record, review)));
    }

    void write_outputs() const {
        check_outputs();
        sgf::save_collection(output_, whole_);
        std::string names = output_.string();
        for (const auto& [path, chart] : charts_) {
            try {
                replace_file(path, chart);
            } catch (const std::system_error& error) {
                throw Failure{fmt::format("{}: {}", path.string(), error.code().message())};
            }
            names.append(", ").append(path.string());
        }
        if (!request_.json) console_.output(fmt::format("Wrote {}\n", plain_line(names)));
    }

    fs::path file_;
    const ReviewRequest& request_;
    const Options& options_;
    const Console& console_;
    sgf::Collection whole_;
    fs::path output_;
    std::vector<std::pair<fs::path, std::string>> charts_;
};

}  // namespace

Review review_on_console(const sgf::Record& record, const Options& options, const Console& console,
                         const sgf::Warn& warn) {
    Reviewer reviewer{record,
                      {.settings = options.player.settings,
                       .limit = options.named_limit(),
                       .replay = {.rules = options.rules, .on_repair = warn}},
                      console.now};
    const bool shows_bar = console.shows_progress && !options.quiet;
    for (int shown = -1; !console.was_interrupted() && reviewer.step();) {
        const auto percent = static_cast<int>(100 * reviewer.progress());
        if (shows_bar && std::exchange(shown, percent) != percent) {
            console.error(progress_bar(percent));
        }
    }
    if (shows_bar) console.error(fmt::format("\r{:{}}\r", "", kBarWidth + 10));
    return reviewer.review();
}

bool review_files(const ReviewRequest& request, const Options& options, const Console& console) {
    if (request.files.empty()) throw Failure{"review needs a file, as in 'hayago review game.sgf'"};
    if (!request.output.empty() && request.files.size() > 1) {
        throw Failure{"--output goes with one file"};
    }
    if (lower_case(request.output.extension().string()) == ".svg") {
        throw Failure{"--output names the record, and its chart goes beside it"};
    }
    bool is_all_good = true;
    for (const fs::path& file : request.files) {
        if (console.was_interrupted()) break;
        try {
            is_all_good = FileReview{file, request, options, console}.run() && is_all_good;
        } catch (const std::runtime_error& error) {
            console.error(fmt::format("hayago: {}\n", plain_line(error.what())));
            is_all_good = false;
        }
    }
    return is_all_good;
}

}  // namespace hayago::gtp

#include "gtp/commands/recorder.hpp"

#include <algorithm>
#include <ctime>
#include <random>
#include <system_error>
#include <utility>

#include <fmt/chrono.h>

#include "engine/sgf/atomic_file.hpp"
#include "gtp/format/review.hpp"
#include "gtp/protocol/words.hpp"

namespace hayago::gtp {
namespace {

using sgf::Tree;

constexpr std::size_t kMostUnfinished = 64;

std::string_view name_property(Color color) { return color == Color::Black ? "PB" : "PW"; }

bool goes_on_from(const Game& game, const Game& earlier) {
    return game.start() == earlier.start() && game.moves().size() > earlier.moves().size() &&
           std::ranges::equal(earlier.moves(), game.moves().first(earlier.moves().size()));
}

}  // namespace

Recorder::Recorder(std::filesystem::path folder, sgf::Warn warn)
    : folder_{std::move(folder)}, warn_{std::move(warn)} {
    try {
        std::filesystem::create_directories(folder_);
        check_replaceable(folder_ / "game.sgf");
    } catch (const std::system_error& error) {
        throw Failure{fmt::format("--records: cannot write to {}: {}", folder_.string(),
                                  error.code().message())};
    }
}

void Recorder::note_own_move(const Game& game, Color color, const std::string& name,
                             const std::string& comment) try {
    if (!open_ || !catch_up(game)) open(game, color);
    Tree& tree = open_.value().tree;
    tree.set_text(Tree::kRoot, name_property(color), plain_line(name));
    if (!opponent_.empty()) {
        tree.set_text(Tree::kRoot, name_property(opponent(color)), plain_line(opponent_));
    }
    if (!comment.empty()) tree.set_text(tree.main_line().back(), "C", comment);
    is_saved_ = false;
} catch (const sgf::Error& error) {  // The game is past a record's limits, and goes on without.
    if (!std::exchange(has_warned_, true)) warn_(error.what());
}

void Recorder::note_result(const std::string& result) {
    opponent_.clear();
    if (!open_) return;
    open_->tree.set_text(Tree::kRoot, "RE", plain_line(result));
    is_saved_ = false;
}

void Recorder::open(const Game& game, Color color) {
    const auto earlier = std::ranges::find_if(unfinished_, [&](const Entry& entry) {
        return entry.color == color && goes_on_from(game, entry.game);
    });
    if (earlier != unfinished_.end()) {
        open_ = std::move(*earlier);
        unfinished_.erase(earlier);
        if (catch_up(game)) return;
    }
    Tree tree = sgf::tree_of(sgf::record_of(game));
    const std::tm now = fmt::gmtime(std::time(nullptr));
    tree.set_text(Tree::kRoot, "DT", fmt::format("{:%F}", now));
    // Several engines may share the folder, and the seed.
    const auto name = fmt::format("{:%F-%H%M%S}-{:08x}.sgf", now, std::random_device{}());
    open_ = Entry{folder_ / name, color, game, std::move(tree)};
}

/// Moves that were taken back become a variation. False if it is another game altogether.
bool Recorder::catch_up(const Game& game) {
    Entry& entry = open_.value();
    if (game.start() != entry.game.start() || !make_main_line(entry.tree, 0, game)) return false;
    if (const auto result = game.result()) entry.tree.set_text(Tree::kRoot, "RE", *result);
    entry.game = game;
    is_saved_ = false;
    return true;
}

void Recorder::save(const Game& game) try {
    if (!open_) return;
    if (game.phase() != Phase::Playing && goes_on_from(game, open_->game)) {
        static_cast<void>(catch_up(game));
    }
    if (std::exchange(is_saved_, true)) return;
    sgf::save_collection(open_->path, {.games = {open_->tree}});
    has_warned_ = false;
} catch (const sgf::Error& error) {
    if (!std::exchange(has_warned_, true)) warn_(error.what());
}

void Recorder::close(const Game& game) {
    if (!open_) return;
    if (game.moves().size() <= sgf::kMaxMoves && goes_on_from(game, open_->game)) {
        static_cast<void>(catch_up(game));
    }
    save(game);
    const bool has_result = open_->tree[Tree::kRoot].find("RE") != nullptr;
    if (!has_result) unfinished_.push_front(std::move(*open_));
    if (unfinished_.size() > kMostUnfinished) unfinished_.pop_back();
    open_.reset();
}

}  // namespace hayago::gtp

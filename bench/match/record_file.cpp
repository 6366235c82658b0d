#include "bench/match/record_file.hpp"

#include <stdexcept>

#include <fmt/core.h>

namespace hayago::match {
namespace {

namespace fs = std::filesystem;

bool is_taken(const fs::path& path) { return fs::exists(fs::symlink_status(path)); }

}  // namespace

RecordFile::RecordFile(const fs::path& folder, int game)
    : path_{folder / fmt::format("{:04}.sgf", game)},
      draft_{folder / fmt::format(".{:04}.sgf.draft", game)} {}

void RecordFile::require_vacant() const {
    if (!is_taken(path_)) return;
    throw std::runtime_error{fmt::format(
        "{} is not a game of this log: move it, or choose another --out", path_.string())};
}

void RecordFile::draft(const sgf::Record& record) const {
    require_vacant();
    sgf::save(draft_, record);
}

void RecordFile::publish() const {
    if (!is_taken(path_) && is_taken(draft_)) fs::rename(draft_, path_);
}

}  // namespace hayago::match

#pragma once

#include <filesystem>

#include <hayago/sgf.hpp>

namespace hayago::match {

/// Where the record of one game goes, such as 0001.sgf.
///
/// A record is drafted before its game is logged, and takes its name afterwards. So a game in the
/// log always has one, and a file that has the name before then is not ours to replace.
class RecordFile {
public:
    RecordFile(const std::filesystem::path& folder, int game);

    /// Throws std::runtime_error if the name is taken. So does `draft`.
    void require_vacant() const;
    void draft(const sgf::Record& record) const;
    /// Gives the draft its name, if there is one and the name is free.
    void publish() const;

private:
    std::filesystem::path path_;
    std::filesystem::path draft_;
};

}  // namespace hayago::match

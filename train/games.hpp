#pragma once

#include <string>
#include <vector>

#include "train/patterns/corpus.hpp"

namespace hayago::train {

/// Reads SGF files, folders of them, or standard input for "-", and prints what it found. Throws
/// std::runtime_error if a source cannot be opened, or none has a usable game.
[[nodiscard]] Corpus read_corpus(const std::vector<std::string>& sources);

/// The same, with nothing on standard output, and content with no games.
[[nodiscard]] Corpus read_quietly(const std::vector<std::string>& sources);

/// Takes one game in 50 out of `corpus`, to measure on.
[[nodiscard]] Corpus set_aside(Corpus& corpus);

}  // namespace hayago::train

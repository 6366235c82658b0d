#pragma once

#include <string>
#include <vector>

#include "playout/training/corpus.hpp"

namespace hayago::train {

/// Reads SGF files, folders of them, or standard input for "-", and prints what it found. Throws
/// std::runtime_error if a source cannot be opened, or none has a usable game.
[[nodiscard]] playout::Corpus read_corpus(const std::vector<std::string>& sources);

/// Takes one game in 50 out of `corpus`, to measure on.
[[nodiscard]] playout::Corpus set_aside(playout::Corpus& corpus);

}  // namespace hayago::train

#include "train/games.hpp"

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <stdexcept>

#include <fmt/core.h>

namespace hayago::train {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kHeldOut = 50;
constexpr int kSkipsExplained = 10;

/// The SGF files in a folder and below it, in an order that does not depend on the file system.
std::vector<fs::path> records_in(const fs::path& folder) {
    std::vector<fs::path> files;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator{folder}) {
        const fs::path extension = entry.path().extension();
        if (entry.is_regular_file() && (extension == ".sgf" || extension == ".SGF")) {
            files.push_back(entry.path());
        }
    }
    std::ranges::sort(files);
    return files;
}

void read_games(const std::string& source, Corpus& corpus) {
    const auto read = [&](std::istream& input, const std::string& name) {
        corpus.read(input, [&](const std::string& reason) {
            if (corpus.skipped <= kSkipsExplained) {
                fmt::print(stderr, "skipped {}, {}\n", name, reason);
            }
        });
    };
    if (source == "-") return read(std::cin, "standard input");
    if (source.ends_with(".xz") || source.ends_with(".gz")) {
        throw std::runtime_error(source + " is compressed: unpack it into a pipe, and give -");
    }
    for (const fs::path& path :
         fs::is_directory(source) ? records_in(source) : std::vector{fs::path{source}}) {
        std::ifstream file{path, std::ios::binary};
        if (!file) throw std::runtime_error("cannot open " + path.string());
        read(file, path.string());
    }
}

}  // namespace

Corpus read_quietly(const std::vector<std::string>& sources) {
    Corpus corpus;
    for (const std::string& source : sources) read_games(source, corpus);
    return corpus;
}

Corpus read_corpus(const std::vector<std::string>& sources) {
    Corpus corpus = read_quietly(sources);
    fmt::print("{} games, {} moves, {} records skipped\n", corpus.games.size(), corpus.move_count(),
               corpus.skipped);
    if (corpus.games.empty()) throw std::runtime_error("no usable games in " + sources.back());
    return corpus;
}

Corpus set_aside(Corpus& corpus) {
    Corpus kept;
    Corpus aside;
    for (std::size_t i = 0; i < corpus.games.size(); ++i) {
        ((i + 1) % kHeldOut == 0 ? aside : kept).games.push_back(std::move(corpus.games[i]));
    }
    corpus = std::move(kept);
    return aside;
}

}  // namespace hayago::train

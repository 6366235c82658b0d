#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <array>
#include <cstdio>
#include <filesystem>
#include <fstream>
#include <memory>
#include <random>
#include <sstream>
#include <string>

#include <hayago/hayago.hpp>

#include "tests/support/diagram.hpp"

namespace hayago {

using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::ThrowsMessage;
using ::testing::UnorderedElementsAreArray;

inline Move black(Point point) { return {Color::Black, point}; }
inline Move white(Point point) { return {Color::White, point}; }

/// Plays moves such as "D4 pass C3" in turn. Each must be legal.
inline void play_in_turn(Game& game, const std::string& moves) {
    std::istringstream words{moves};
    for (std::string word; words >> word;) {
        const Move move{game.to_move(), parse_point(word)};
        ASSERT_EQ(move.is_pass(), word == "pass");
        ASSERT_EQ(game.play(move).illegal, std::nullopt) << move << game.board();
    }
}

/// Any point, legal or not, and now and then a pass.
inline Move random_move(Color color, Size size, std::mt19937& random) {
    if (random() % 50 == 0) return Move::pass(color);
    const int index = static_cast<int>(random() % static_cast<unsigned>(size.area()));
    return {color, Point{index % size.width, index / size.width}};
}

/// Half the time it tries to take back at once, which blind chance would seldom do.
inline Move random_reply(const Game& game, const PlayResult& last, std::mt19937& random) {
    if (!last.captured.empty() && random() % 2 == 0) return {game.to_move(), last.captured.front()};
    return random_move(game.to_move(), game.size(), random);
}

inline std::string output_of(const std::string& command) {
    const auto close = [](std::FILE* file) { EXPECT_EQ(pclose(file), 0); };
    const std::unique_ptr<std::FILE, decltype(close)> pipe{popen(command.c_str(), "r"), close};
    std::string output;
    std::array<char, 4096> chunk{};
    while (const std::size_t length = std::fread(chunk.data(), 1, chunk.size(), pipe.get())) {
        output.append(chunk.data(), length);
    }
    return output;
}

/// An empty folder that lasts as long as this object.
class ScratchFolder {
public:
    ScratchFolder() { std::filesystem::create_directory(path_); }
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;
    ~ScratchFolder() { std::filesystem::remove_all(path_); }

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }
    [[nodiscard]] std::filesystem::path write(const std::string& name,
                                              const std::string& text) const {
        std::ofstream{path_ / name, std::ios::binary} << text;
        return path_ / name;
    }

private:
    std::filesystem::path path_ = std::filesystem::temp_directory_path() /
                                  ("hayago-engine-" + std::to_string(std::random_device{}()));
};

}  // namespace hayago

// write_random_katago FOLDER CHANNELS: writes a small network of each version as vN.bin, and
// human.bin and text.txt.

#include <filesystem>
#include <fstream>
#include <string>

#include "tests/support/random_katago.hpp"

int main(int argc, char** argv) {
    using hayago::RandomKataGo;
    if (argc != 3) return 2;
    const auto write = [&](const std::string& name, RandomKataGo design) {
        design.channels = std::stoi(argv[2]);
        std::ofstream file;
        file.exceptions(std::ios::failbit);
        file.open(std::filesystem::path{argv[1]} / name, std::ios::binary);
        file << design.file();
    };
    for (int version = 8; version <= 17; ++version) {
        write('v' + std::to_string(version) + ".bin", RandomKataGo::of_version(version));
    }
    write("human.bin", {.version = 15, .imitates_people = true});
    write("text.txt", {.version = 14, .is_text = true});
    return 0;
}

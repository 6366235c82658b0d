// Any bytes must give either an sgf::Error or a record that is written and read back unchanged.

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <optional>
#include <sstream>
#include <string>
#include <tuple>

#include <hayago/hayago.hpp>

namespace {

namespace sgf = hayago::sgf;

void require_round_trip(const sgf::Record& record) noexcept {
    if (sgf::parse(sgf::to_string(record)) != record) std::abort();
}

void require_whole_round_trip(const sgf::Collection& whole) noexcept {
    if (sgf::parse_collection(sgf::write_collection(whole)).games != whole.games) std::abort();
}

void try_whole(const std::string& bytes) {
    try {
        const sgf::Collection whole = sgf::parse_collection(bytes);
        require_whole_round_trip(whole);
        const sgf::Record record = sgf::main_record(whole.games.front());
        if (record != sgf::parse(bytes)) std::abort();
        std::ignore = sgf::replay(record, {.on_repair = [](const std::string&) {}});
    } catch (const sgf::Error&) {
        return;
    }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const std::string bytes{data, data + size};
    try_whole(bytes);
    std::istringstream input{bytes};
    sgf::Reader reader{input};
    for (;;) {
        try {
            const std::optional<sgf::Record> record = reader.next();
            if (!record) return 0;
            require_round_trip(*record);
            require_round_trip(sgf::record_of(sgf::replay(*record)));
        } catch (const sgf::Error&) {
            continue;  // A refusal is a right answer, and the next game may be sound.
        }
    }
}

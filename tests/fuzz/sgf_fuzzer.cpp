// Any bytes must give either an sgf::Error or a record that is written and read back unchanged.

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <optional>
#include <sstream>
#include <string>

#include <hayago/hayago.hpp>

namespace {

namespace sgf = hayago::sgf;

void require_round_trip(const sgf::Record& record) noexcept {
    if (sgf::parse(sgf::to_string(record)) != record) std::abort();
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    std::istringstream input{std::string{data, data + size}};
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

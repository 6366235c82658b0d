#include "gtp/benchmark/benchmark.hpp"

#include <gmock/gmock.h>

#include <fmt/core.h>

#include "gtp/benchmark/speed.hpp"
#include "tests/gtp/client.hpp"

namespace hayago::gtp {
namespace {

TEST(Benchmark, HasARateForEachSizePolicyAndThreadCountSlow) {
    std::string text;
    run_benchmark({.threads = 3, .kernel = KernelName::Portable}, {},
                  [&](std::string_view line) { text += line; });
    EXPECT_THAT(text, testing::HasSubstr("portable kernel"));
    EXPECT_THAT(text, testing::HasSubstr("1 thread |   3 threads |\n"));
    for (const std::string_view size : {"9x9", "13x13", "19x19"}) {
        for (const std::string_view policy : {"learned", "uniform"}) {
            EXPECT_THAT(text, testing::ContainsRegex(fmt::format(
                                  "{} +\\| {} \\|( +[1-9][0-9]* \\|){{3}}\n", size, policy)));
        }
        EXPECT_THAT(text, testing::ContainsRegex(fmt::format(
                              "empty board.*{} +\\| +[1-9][0-9]* \\|\n.*middle game", size)));
        EXPECT_THAT(text, testing::ContainsRegex(
                              fmt::format("Evaluations.*{} +\\|( +[1-9][0-9]* \\|){{2}}\n", size)));
    }
}

// A change that alters how the engine plays must say so, by writing its new signature there.
TEST(Signature, IsTheOneInTheManualOnEveryKernelSlow) {
    const std::string manual = read_file(HAYAGO_DOCS "/performance.md");
    for (const KernelName kernel : available_kernels()) {
        const std::uint32_t found = signature({.threads = 2, .seed = 7, .kernel = kernel});
        const std::string words = fmt::format("signature {:08x}", found);
        EXPECT_TRUE(manual.find(words) != std::string::npos) << words;
    }
}

TEST(Signature, ChangesWithTheSearchAndWithThePlayoutsSlow) {
    const std::uint32_t usual = signature({});
    EXPECT_NE(signature({.tuning = {{"puct", 0.6F}}}), usual);
    EXPECT_NE(signature({.tuning = {{"rave_visits", 900.F}}}), usual);
    EXPECT_NE(signature({.tuning = {{"tactic_boost", 2.9F}}}), usual);
}

}  // namespace
}  // namespace hayago::gtp

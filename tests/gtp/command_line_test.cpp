#include "gtp/command_line.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "playout/network/network.hpp"
#include "tests/gtp/client.hpp"

namespace hayago::gtp {
namespace {

using namespace std::chrono_literals;
using namespace std::string_literals;

Options options_from(std::string_view flags) { return parse_command_line(words_of(flags)).options; }

void expect_bad_flags(const std::string& flags, const std::string& message) {
    EXPECT_THAT([&] { options_from(flags); },
                testing::ThrowsMessage<Failure>(testing::HasSubstr(message)))
        << flags;
}

TEST(Flags, DefaultsAreThoseOfTheManual) {
    const Options options = options_from("");
    EXPECT_EQ(options.player.pace.per_move, 3s);
    EXPECT_TRUE(options.player.pace.flexible_time);
    EXPECT_EQ(options.player.limit.playouts, std::nullopt);
    EXPECT_EQ(options.player.settings.memory_mib, 1024U);
    EXPECT_GE(options.player.settings.threads, 1);
    EXPECT_EQ(options.rules, Rules::chinese());
    EXPECT_FALSE(options.ponder || options.tolerant || options.quiet);
}

TEST(Flags, EachReachesItsSetting) {
    const Options options = options_from(
        "--seconds 0.5 --playouts=70 --max-seconds 9 --lag 1 --threads 3 --memory 64 --rules AGA "
        "--seed 18446744073709551615 --policy uniform --kernel portable --capture-dead "
        "--no-resign --ponder --tolerant");
    const PlayerOptions& player = options.player;
    EXPECT_EQ(player.pace.per_move, 0.5s);
    EXPECT_FALSE(player.pace.flexible_time);
    EXPECT_EQ(player.pace.longest, 9s);
    EXPECT_EQ(player.pace.lag, 1s);
    EXPECT_EQ(player.limit.playouts, 70);
    EXPECT_EQ(player.settings.threads, 3);
    EXPECT_EQ(player.settings.memory_mib, 64U);
    EXPECT_EQ(player.settings.seed, UINT64_MAX);
    EXPECT_EQ(player.settings.policy, Policy::Uniform);
    EXPECT_EQ(player.settings.kernel, KernelName::Portable);
    EXPECT_EQ(options.rules, Rules::aga());
    EXPECT_TRUE(player.conduct.capture_dead && player.conduct.no_resign);
    EXPECT_TRUE(options.ponder && options.tolerant);
}

TEST(Flags, OtherPlayoutsOrWeightsLeaveTheNetworkOutUnlessItIsNamed) {
    const ScratchFolder folder;
    const std::string network =
        "--network " + folder.write("a.bin", playout::built_in_network_file());
    const auto uses_network = [](const std::string& flags) {
        return options_from(flags).player.settings.use_network;
    };
    EXPECT_TRUE(uses_network(""));
    EXPECT_FALSE(uses_network("--network none"));
    EXPECT_FALSE(uses_network("--config " + folder.write("a.cfg", "network = None\n")));
    EXPECT_FALSE(uses_network("--policy learned"));
    EXPECT_FALSE(uses_network("--weights " HAYAGO_DOCS "/../playout/prior/weights.bin"));
    EXPECT_TRUE(uses_network("--policy uniform " + network));
    EXPECT_TRUE(uses_network(network + " --policy uniform"));
    EXPECT_NE(options_from("--config " + folder.write("b.cfg", "network = a.bin\n"))
                  .player.settings.network,
              nullptr);
}

TEST(Flags, ADamagedNetworkIsRefusedWithTheCause) {
    const ScratchFolder folder;
    const std::string path = folder.write("a.bin", playout::built_in_network_file().substr(0, 999));
    expect_bad_flags("--network " + path, "cannot load network from " + path + ": it is damaged");
}

TEST(Flags, TheSmallerOfVisitsAndPlayoutsEndsASearch) {
    Client client{"--visits 20 --playouts 60 --tune leaf_playouts=2"};
    client.run("boardsize 9; genmove b");
    EXPECT_EQ(client.session.player().snapshot().playouts, 40);
    client.run("hayago-param playouts 10; clear_board; genmove w");
    EXPECT_EQ(client.session.player().snapshot().visits, 5);
}

TEST(Flags, EveryConstantCanBeTunedToBothItsBounds) {
    for (const Tunable& tunable : tunables()) {
        for (const float bound : {tunable.min, tunable.max}) {
            const Options options = options_from(
                fmt::format("--tune {0}={1} --tune {0}={2}", tunable.name, tunable.max, bound));
            EXPECT_EQ(options.player.settings.tuning.at(std::string{tunable.name}), bound)
                << tunable.name;
        }
        expect_bad_flags(fmt::format("--tune {}=1e30", tunable.name), "expected a number from");
    }
}

TEST(Flags, AnErrorNamesTheFlagAndTheCause) {
    expect_bad_flags("--threads 0", "--threads: expected a whole number from 1 to 1024, not '0'");
    expect_bad_flags("--playouts=-5", "--playouts: expected a whole number");
    expect_bad_flags("--seconds nan", "--seconds: expected a number");
    expect_bad_flags("--memory 1G", "--memory: expected a whole number");
    expect_bad_flags("--seed=-1", "--seed: expected an unsigned");
    expect_bad_flags("--rules ing", "--rules: expected chinese");
    expect_bad_flags("--policy heavy", "--policy: expected uniform or learned");
    expect_bad_flags("--kernel mmx", "--kernel: expected a kernel that this processor runs");
    expect_bad_flags("--tune luck", "--tune: expected NAME=VALUE");
    expect_bad_flags("--tune luck=1", "--tune: expected one of");
    expect_bad_flags("--weights no-such-file", "no-such-file");
    expect_bad_flags("--threads", "--threads");
    expect_bad_flags("--thread 2", "unrecognised option '--thread'");
    expect_bad_flags("--ponder false", "unexpected argument 'false'");
}

TEST(Flags, HelpListsThemAll) {
    EXPECT_EQ(parse_command_line({"-h"}).action, Action::ShowHelp);
    EXPECT_EQ(parse_command_line({"--version"}).action, Action::ShowVersion);
    EXPECT_EQ(parse_command_line({"--benchmark"}).action, Action::Benchmark);
    for (const Option& option : option_table()) {
        EXPECT_THAT(help_text(), testing::HasSubstr(fmt::format("--{} ", option.name)));
    }
}

TEST(Config, FlagsOverrideTheFileWhereverTheyStand) {
    const ScratchFolder folder;
    const std::string path = folder.write("a.cfg", "threads = 3\nseconds = 7\n");
    const Options options = options_from("--threads 5 --config " + path);
    EXPECT_EQ(options.player.settings.threads, 5);
    EXPECT_EQ(options.player.pace.per_move, 7s);
}

TEST(Config, IsReadAsEditorsSaveIt) {
    for (const char* text : {"\xEF\xBB\xBFno-resign = yes\r\nrules = japanese\r\n",
                             "# A bot\n\n\tNo_Resign=TRUE  # always\nrules = \"Japanese\"",
                             "no-resign = 1\rrules = japanese\r"}) {
        Options options;
        apply_config(options, text, {});
        EXPECT_TRUE(options.player.conduct.no_resign) << text;
        EXPECT_EQ(options.rules, Rules::japanese()) << text;
    }
}

TEST(Config, FilesAreLookedForBesideIt) {
    const ScratchFolder folder;
    const std::string path = folder.write("a.cfg", "log = my bot.log\n");
    EXPECT_EQ(options_from("--config " + path).log, folder.path("my bot.log"));
}

TEST(Config, AnErrorNamesTheFileAndTheLine) {
    const ScratchFolder folder;
    const auto refuses = [&](const std::string& text, const std::string& message) {
        expect_bad_flags("--config " + folder.write("a.cfg", text), "a.cfg: " + message);
    };
    refuses("\nthreads = many\n", "line 2: threads: expected a whole number");
    refuses("seconds = 1,5\n", "line 1: seconds: expected a number");
    refuses("speed = 11\n", "line 1: no option 'speed'");
    refuses("ponder\n", "line 1: expected 'name = value', not 'ponder'");
    refuses("log =\n", "line 1: log: the value is missing");
    refuses("\xFF\xFEp\0o\0"s, "is not UTF-8");
    refuses(std::string(2'000'000, '#'), "is larger than");
    expect_bad_flags("--config " + folder.path("none.cfg"), "none.cfg: cannot open");
    expect_bad_flags("--config " + folder.path(""), "is a folder");
}

}  // namespace
}  // namespace hayago::gtp

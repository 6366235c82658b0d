#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace hayago {

namespace playout {
struct Network;
struct Weights;
}  // namespace playout

/// How playouts choose their moves.
enum class Policy : std::uint8_t { Uniform, Learned };

inline constexpr std::array kPolicies{Policy::Learned, Policy::Uniform};

[[nodiscard]] constexpr std::string_view to_string(Policy policy) {
    return policy == Policy::Uniform ? "uniform" : "learned";
}

/// An instruction set that the hot loops are compiled for. All of them play the same games,
/// unless with one of KataGo's networks.
enum class KernelName : std::uint8_t { Portable, Avx2, Avx512 };

/// The kernels that this processor can run, slowest first.
[[nodiscard]] std::vector<KernelName> available_kernels();
[[nodiscard]] KernelName best_kernel();
/// "portable", "avx2" or "avx512".
[[nodiscard]] std::string_view to_string(KernelName kernel);

/// A constant of the search. Which ones there are may change between releases.
struct Tunable {
    std::string_view name;
    float usual;
    float min;
    float max;
};

[[nodiscard]] std::vector<Tunable> tunables();

/// These read pattern weights, and a network of ours or an unpacked one of KataGo's. They throw
/// std::runtime_error, naming the file and the cause.
[[nodiscard]] std::shared_ptr<const playout::Network> load_network(
    const std::filesystem::path& path);
[[nodiscard]] std::shared_ptr<const playout::Weights> load_weights(
    const std::filesystem::path& path);

/// Fills some of the room with a file's next bytes, and returns how many: none only at its end.
using ByteSource = std::function<std::size_t(std::span<char> room)>;

/// As `load_network`, for bytes that the caller unpacks. It never holds them all at once.
[[nodiscard]] std::shared_ptr<const playout::Network> read_network(const ByteSource& source);

struct KataGoNetwork {
    std::string name;
    int version = 0;
    bool imitates_people = false;
};

/// Nothing for a network of our own kind.
[[nodiscard]] std::optional<KataGoNetwork> as_katago(const playout::Network& network);

/// How playouts and searches run.
struct Settings {
    int threads = 1;  ///< The caller's among them, so one thread starts none.
    std::uint64_t seed = 1;
    std::size_t memory_mib = 1024;  ///< The cap on the tree.
    Policy policy = Policy::Learned;
    KernelName kernel = best_kernel();
    std::map<std::string, float, std::less<>> tuning{};  ///< Tunables to change, by name.
    std::shared_ptr<const playout::Weights> weights{};   ///< Null for the ones compiled in.
    bool use_network = true;  ///< Otherwise playouts and patterns alone judge positions.
    std::shared_ptr<const playout::Network> network{};  ///< Null for the one compiled in.
    /// Told, on the caller's thread, if the system grants fewer threads than were asked for.
    std::function<void(std::string_view)> warn{};
    /// One of KataGo's, for Query::human_priors. Without it they come from our ranks.
    std::shared_ptr<const playout::Network> human_network{};

    /// Nothing unless `network` is one of KataGo's, and in use.
    [[nodiscard]] std::optional<KataGoNetwork> katago_network() const {
        return use_network && network ? as_katago(*network) : std::nullopt;
    }
};

}  // namespace hayago

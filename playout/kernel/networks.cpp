#include "playout/kernel/networks.hpp"

#include <fstream>
#include <stdexcept>

namespace hayago {

std::shared_ptr<const playout::Network> read_network(const ByteSource& source) {
    using playout::kNetworkFormat;
    using playout::Network;
    playout::katago::Scanner file{source};
    if (file.peek(2) == "\x1F\x8B") {
        throw std::runtime_error("it is compressed, so unpack it first");
    }
    if (file.peek(kNetworkFormat.magic.size()) != kNetworkFormat.magic) {
        return std::make_shared<const Network>(Network{read_model(file)});
    }
    const std::string_view bytes = file.peek(kNetworkFormat.most_bytes() + 1);
    return std::make_shared<const Network>(Network{playout::decode_network(bytes)});
}

std::shared_ptr<const playout::Network> load_network(const std::filesystem::path& path) {
    return playout::kNetworkFormat.load(path, [](std::istream& file) {
        return read_network([&](std::span<char> room) {
            return static_cast<std::size_t>(file.read(room.data(), std::ssize(room)).gcount());
        });
    });
}

std::optional<KataGoNetwork> as_katago(const playout::Network& network) {
    const auto* const model = std::get_if<playout::katago::Model>(&network.weights);
    if (model == nullptr) return std::nullopt;
    return KataGoNetwork{model->name, model->version, model->imitates_people};
}

const playout::katago::Model* playout::katago_model(const Settings& settings) {
    if (!settings.use_network || !settings.network) return nullptr;
    return std::get_if<katago::Model>(&settings.network->weights);
}

Settings playout::with_own_network(Settings settings) {
    if (katago_model(settings) != nullptr) settings.network.reset();
    return settings;
}

}  // namespace hayago

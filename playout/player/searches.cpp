#include "playout/player/searches.hpp"

#include "playout/evaluate/cache.hpp"
#include "playout/rave/tree.hpp"
#include "playout/search/graph.hpp"

namespace hayago::playout {

Search make_search(const Settings& settings) {
    return {settings, [settings](Size size) -> std::unique_ptr<Tree> {
                const Factory factory{settings};
                if (evaluation_for(settings, size) == Evaluation::Playouts) {
                    return std::make_unique<rave::RaveTree>(factory, size);
                }
                return std::make_unique<Graph>(factory, size, [factory, size] {
                    if (katago_model(factory.settings()) != nullptr) {
                        return make_katago_evaluator(factory, size, factory.settings().seed);
                    }
                    return with_cache(make_network_evaluator(factory, size, 0), factory, size);
                });
            }};
}

}  // namespace hayago::playout

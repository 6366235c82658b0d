#include <hayago/sgf.hpp>

#include "python/native/bindings.hpp"

NB_MODULE(_core, module) {
    using namespace hayago::python;
    // A program may well end while it holds games, or while a thread of its own is at work.
    nb::set_leak_warnings(false);
    const nb::exception<hayago::sgf::Error> error{module, "SgfError", PyExc_ValueError};
    module.attr("MOST_RECORD_BYTES") = hayago::sgf::kMaxBytes;
    bind_game(module);
    bind_games(module);
    bind_questions(module);
}

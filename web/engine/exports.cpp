// All that JavaScript sees: it fills a buffer with a message, calls, and reads the reply.

#include <cstddef>
#include <string>

#include "web/engine/calls.hpp"

namespace {

std::string& buffer() {
    static std::string bytes;
    return bytes;
}

}  // namespace

extern "C" char* hayago_room(std::size_t size) {
    buffer().resize(size);
    return buffer().data();
}

/// Returns the size of the reply.
extern "C" std::size_t hayago_call() {
    static hayago::web::Calls calls;
    buffer() = calls.answer(buffer());
    return buffer().size();
}

extern "C" const char* hayago_reply() { return buffer().data(); }

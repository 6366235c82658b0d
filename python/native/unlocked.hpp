#pragma once

#include <chrono>
#include <exception>
#include <stdexcept>
#include <thread>
#include <type_traits>

#include "python/native/values.hpp"

// Work that lets Python's other threads run. It must touch nothing that they can reach.
namespace hayago::python {

/// Has let go of the interpreter's lock, for as long as it lasts.
class Unlocked {
public:
    Unlocked() = default;
    Unlocked(const Unlocked&) = delete;
    Unlocked& operator=(const Unlocked&) = delete;
    ~Unlocked() { lock(); }

    /// Now and then runs Python's signal handlers. False once one of them has raised.
    [[nodiscard]] bool may_go_on() {
        const auto now = std::chrono::steady_clock::now();
        if (was_interrupted_ || now < next_look_) return !was_interrupted_;
        next_look_ = now + kBetweenLooks;
        lock();
        was_interrupted_ = PyErr_CheckSignals() != 0;
        thread_ = PyEval_SaveThread();
        return !was_interrupted_;
    }

private:
    static constexpr std::chrono::milliseconds kBetweenLooks{50};

    /// As it exits, Python before 3.14 unwinds any thread that asks for the lock. That would abort
    /// the process from within C++, so such a thread sleeps instead, as later versions have it.
    void lock() {
        struct Sleeper {
            bool is_doomed = true;
            ~Sleeper() {
                if (is_doomed) std::this_thread::sleep_for(std::chrono::years{1});
            }
        };
        // Out of line, since no clean-up is run in a function that may not throw.
        static void (*const volatile kRestore)(PyThreadState*) = [](PyThreadState* thread) {
            Sleeper sleeper;
            PyEval_RestoreThread(thread);
            sleeper.is_doomed = false;
        };
        kRestore(thread_);
    }

    PyThreadState* thread_ = PyEval_SaveThread();
    std::chrono::steady_clock::time_point next_look_ =
        std::chrono::steady_clock::now() + kBetweenLooks;
    bool was_interrupted_ = false;
};

/// Returns what `work(Unlocked&)` does, unless a signal handler has raised meanwhile.
template <class Work>
auto unlocked(const Work& work) {
    auto result = [&] {
        Unlocked state;
        return work(state);
    }();
    if (PyErr_Occurred() != nullptr) throw nb::python_error{};
    return result;
}

/// Keeps a second caller out of an object that is at work. Made and ended under the lock.
class Turn {
public:
    explicit Turn(bool& is_busy) : is_busy_{is_busy} {
        if (std::exchange(is_busy, true)) throw std::runtime_error{"it is busy in another call"};
    }
    Turn(const Turn&) = delete;
    Turn& operator=(const Turn&) = delete;
    ~Turn() { is_busy_ = false; }

private:
    bool& is_busy_;
};

}  // namespace hayago::python

#include "playout/core/thread_pool.hpp"

#include <utility>

namespace hayago::playout {

ThreadPool::~ThreadPool() {
    is_paused_ = true;
    {
        const std::scoped_lock lock{mutex_};
        is_closing_ = true;
    }
    resumed_.notify_all();
    for (std::thread& thread : threads_) thread.join();
}

void ThreadPool::add_thread() { threads_.emplace_back(&ThreadPool::serve, this, size(), rounds_); }

void ThreadPool::resume() {
    is_paused_ = false;
    {
        const std::scoped_lock lock{mutex_};
        ++rounds_;
        busy_ = size();
    }
    resumed_.notify_all();
}

void ThreadPool::pause() {
    is_paused_ = true;
    std::unique_lock lock{mutex_};
    rested_.wait(lock, [&] { return busy_ == 0; });
    if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
}

void ThreadPool::serve(std::size_t index, std::uint64_t rounds_seen) {
    for (std::unique_lock lock{mutex_};; rounds_seen = rounds_) {
        resumed_.wait(lock, [&] { return is_closing_ || rounds_ != rounds_seen; });
        if (is_closing_) return;
        lock.unlock();
        std::exception_ptr failure;
        try {
            while (!is_paused_.load(std::memory_order_relaxed) && job_(index)) {
            }
        } catch (...) {
            failure = std::current_exception();
        }
        lock.lock();
        if (failure) failure_ = failure;
        if (--busy_ == 0) rested_.notify_one();
    }
}

}  // namespace hayago::playout

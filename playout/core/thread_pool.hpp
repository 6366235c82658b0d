#pragma once

#include <atomic>
#include <condition_variable>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace hayago::playout {

/// Threads that last from search to search, and sleep in between. It may have none.
class ThreadPool {
public:
    /// Thread number `index` calls this again and again, until it returns false or is paused.
    using Job = std::function<bool(std::size_t index)>;

    explicit ThreadPool(Job job) : job_{std::move(job)} {}
    ThreadPool(const ThreadPool&) = delete;
    ThreadPool& operator=(const ThreadPool&) = delete;
    ~ThreadPool();

    [[nodiscard]] std::size_t size() const { return threads_.size(); }
    /// Starts one more, or throws std::system_error. This and `resume` need a pool that is paused.
    void add_thread();
    void resume();
    /// Returns once no thread is in the job. Throws what the job threw, if anything.
    void pause();

private:
    void serve(std::size_t index, std::uint64_t rounds_seen);

    Job job_;
    std::vector<std::thread> threads_;
    std::atomic<bool> is_paused_ = true;

    std::mutex mutex_;
    std::condition_variable resumed_;
    std::condition_variable rested_;
    std::uint64_t rounds_ = 0;
    std::size_t busy_ = 0;
    bool is_closing_ = false;
    std::exception_ptr failure_;
};

}  // namespace hayago::playout

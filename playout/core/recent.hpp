#pragma once

#include <cstddef>
#include <cstdint>
#include <mutex>
#include <utility>
#include <vector>

namespace hayago::playout {

/// A cache for any thread. A new answer replaces whichever had its place.
template <class Answer>
class Recent {
public:
    explicit Recent(std::size_t places) : places_(places) {}

    bool find(std::uint64_t key, Answer& found) {
        const std::scoped_lock lock{mutex_};
        const Place& place = places_[key % places_.size()];
        if (place.key == key) found = place.answer;
        return place.key == key;
    }

    /// Leaves the one that it replaces in `answer`, whose memory then serves again.
    void swap_in(std::uint64_t key, Answer& answer) {
        const std::scoped_lock lock{mutex_};
        Place& place = places_[key % places_.size()];
        place.key = key;
        std::swap(answer, place.answer);
    }

private:
    struct Place {
        std::uint64_t key = 0;
        Answer answer;
    };

    std::mutex mutex_;
    std::vector<Place> places_;
};

}  // namespace hayago::playout

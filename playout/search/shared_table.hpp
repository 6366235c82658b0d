#pragma once

#include <array>
#include <cstdint>
#include <mutex>
#include <unordered_map>

namespace hayago::playout {

/// Items that threads find by their `key`. Each stays in its place for as long as it has users.
template <class Item>
class SharedTable {
public:
    static constexpr std::size_t kShards = 256;

    /// Adds a user. If the item is new, `set_up` gets it before any other thread can.
    template <class SetUp>
    Item& acquire(std::uint64_t key, SetUp set_up) {
        Shard& shard = shard_of(key);
        const std::scoped_lock lock{shard.mutex};
        Entry& entry = shard.entries[key];
        if (entry.users++ == 0) {
            entry.item.key = key;
            set_up(entry.item);
        }
        return entry.item;
    }

    /// Takes a user away. If that was the last, `tear_down` gets the item before it goes.
    template <class TearDown>
    void release(const Item& item, TearDown tear_down) {
        Shard& shard = shard_of(item.key);
        std::unique_lock lock{shard.mutex};
        const auto found = shard.entries.find(item.key);
        if (--found->second.users > 0) return;
        auto last = shard.entries.extract(found);
        lock.unlock();
        tear_down(last.mapped().item);
    }

    /// Only while no other thread uses the table.
    template <class Visit>
    void for_each_in_shard(std::size_t index, Visit visit) {
        for (auto& [key, entry] : shards_.at(index).entries) visit(entry.item);
    }

private:
    struct Entry {
        Item item;
        int users = 0;
    };
    /// Apart, so that threads seldom meet, and no table takes long to grow.
    struct Shard {
        std::mutex mutex;
        std::unordered_map<std::uint64_t, Entry> entries;
    };

    Shard& shard_of(std::uint64_t key) { return shards_[(key >> 32U) % kShards]; }

    std::array<Shard, kShards> shards_;
};

}  // namespace hayago::playout

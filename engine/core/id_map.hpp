// A map from ids, in one sorted array: quick to copy and to walk, and quick to search, as ids are
// seldom sparse. Adding is quick only at the end.
#pragma once

#include "core/ids.hpp"

#include <algorithm>
#include <stdexcept>
#include <vector>

namespace lintel {

template <class Id, class Value>
class IdMap {
public:
    using Entry = std::pair<Id, Value>;

    friend bool operator==(const IdMap&, const IdMap&) = default;

    [[nodiscard]] auto begin() const { return entries_.begin(); }
    [[nodiscard]] auto end() const { return entries_.end(); }
    auto begin() { return entries_.begin(); } ///< The ids must stay as they are.
    auto end() { return entries_.end(); }
    [[nodiscard]] std::size_t size() const { return entries_.size(); }
    [[nodiscard]] bool empty() const { return entries_.empty(); }

    /// Null if there is none.
    [[nodiscard]] const Value* find(Id id) const {
        const std::size_t place = place_of(id);
        return is_at(place, id) ? &entries_[place].second : nullptr;
    }

    [[nodiscard]] bool contains(Id id) const { return find(id) != nullptr; }
    [[nodiscard]] const Value& at(Id id) const { return entries_[known_place_of(id)].second; }
    Value& at(Id id) { return entries_[known_place_of(id)].second; }

    Value& operator[](Id id) {
        const std::size_t place = place_of(id);
        if (!is_at(place, id)) {
            entries_.insert(entries_.begin() + static_cast<std::ptrdiff_t>(place), {id, {}});
        }
        return entries_[place].second;
    }

    template <class Test>
    void erase_if(const Test& test) {
        std::erase_if(entries_, [&](const Entry& entry) { return test(entry.first); });
    }

    /// Adds many at once, in any order. None of their ids may be in use.
    void insert(std::vector<Entry> entries) {
        std::ranges::sort(entries, {}, &Entry::first);
        const auto middle = entries_.insert(entries_.end(), entries.begin(), entries.end());
        std::ranges::inplace_merge(entries_, middle, {}, &Entry::first);
    }

private:
    [[nodiscard]] bool is_at(std::size_t place, Id id) const {
        return place < size() && entries_[place].first == id;
    }

    /// The id's index, or its insertion point. Ids are distinct integers, so the distance from the
    /// first and last ids bounds the search.
    [[nodiscard]] std::size_t place_of(Id id) const {
        if (empty() || id <= entries_.front().first) {
            return 0;
        }
        if (id > entries_.back().first) {
            return size();
        }
        const std::size_t last = size() - 1;
        const std::size_t low = last - std::min(slot(entries_.back().first) - slot(id), last);
        const std::size_t high = std::min(slot(id) - slot(entries_.front().first), last);
        return slot(
            std::ranges::lower_bound(&entries_[low], &entries_[high], id, {}, &Entry::first) -
            entries_.data());
    }

    [[nodiscard]] std::size_t known_place_of(Id id) const {
        const std::size_t place = place_of(id);
        return is_at(place, id) ? place : throw std::out_of_range("no such id");
    }

    std::vector<Entry> entries_;
};

} // namespace lintel

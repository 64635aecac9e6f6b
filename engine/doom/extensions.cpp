// Indexes a map's tags.
#include "doom/extensions.hpp"

namespace lintel {

void TagIndex::add(int tag, int number) {
    if (tag == 0) {
        return;
    }
    std::vector<int>& numbers = numbers_[tag];
    if (numbers.empty() || numbers.back() != number) {
        numbers.push_back(number);
    }
}

std::span<const int> TagIndex::with(int tag) const {
    const auto found = numbers_.find(tag);
    return found == numbers_.end() ? std::span<const int>{} : found->second;
}

void index_tags(const DoomMap& map, DoomExtensions& extensions) {
    for (int i = 0; i < count_of(map.sectors); ++i) {
        extensions.sectors.add(map.sectors[slot(i)].tag, i);
    }
    for (int i = 0; i < count_of(map.lines); ++i) {
        extensions.lines.add(map.lines[slot(i)].id, i);
    }
    for (int i = 0; i < count_of(map.things); ++i) {
        extensions.things.add(map.things[slot(i)].id, i);
    }
}

} // namespace lintel

// A list of numbers for each pixel of a picture. Pixels with equal lists share them, as a trie.
#pragma once

#include "core/ids.hpp"

#include <algorithm>
#include <map>
#include <vector>

namespace lintel {

class PixelLists {
public:
    /// A list is another list, and one more value. The first node is the empty list.
    struct Node {
        int parent = 0;
        int value = -1;

        friend auto operator<=>(const Node&, const Node&) = default;
    };

    explicit PixelLists(std::size_t pixels = 0) : node_at_(pixels) {}

    /// Does nothing if the pixel's list ends with that value.
    void append(std::size_t pixel, int value) {
        int& node = node_at_[pixel];
        if (nodes_[slot(node)].value != value) {
            const auto [found, is_new] = numbers_.try_emplace({node, value}, count_of(nodes_));
            if (is_new) {
                nodes_.push_back(found->first);
            }
            node = found->second;
        }
    }

    [[nodiscard]] std::vector<int> of(std::size_t pixel) const {
        std::vector<int> list;
        for (int node = node_at_[pixel]; node != 0; node = nodes_[slot(node)].parent) {
            list.push_back(nodes_[slot(node)].value);
        }
        std::ranges::reverse(list);
        return list;
    }

    [[nodiscard]] const std::vector<Node>& nodes() const { return nodes_; }
    [[nodiscard]] const std::vector<int>& node_at() const { return node_at_; }

private:
    std::vector<int> node_at_;
    std::vector<Node> nodes_{Node{}};
    std::map<Node, int> numbers_;
};

} // namespace lintel

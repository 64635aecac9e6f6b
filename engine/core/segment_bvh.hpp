// A bounding volume hierarchy (BVH) over 2D segments, to find nearby ones without testing them all.
#pragma once

#include "core/box.hpp"

#include <vector>

namespace lintel {

class SegmentBvh {
public:
    explicit SegmentBvh(std::span<const Segment> segments);

    /// Calls `visit` with the index of each segment whose box passes `test`. If a box passes, any
    /// box that contains it must pass too.
    template <class Test, class Visit>
    void for_each_where(const Test& test, const Visit& visit) const {
        search(nodes_, test, visit);
    }

    /// The same for each segment whose box meets `box`.
    template <class Visit>
    void for_each_in(const Box& box, const Visit& visit) const {
        for_each_where([&](const Box& other) { return meet(box, other); }, visit);
    }

private:
    struct Node {
        Box own;
        Box subtree;
        std::size_t segment = 0;
    };

    // A range of nodes is a subtree, and its middle node is the root.
    static void build(std::span<Node> nodes);

    template <class Test, class Visit>
    static void search(std::span<const Node> nodes, const Test& test, const Visit& visit) {
        while (!nodes.empty() && test(nodes[nodes.size() / 2].subtree)) {
            const std::size_t middle = nodes.size() / 2;
            if (test(nodes[middle].own)) {
                visit(nodes[middle].segment);
            }
            search(nodes.first(middle), test, visit);
            nodes = nodes.subspan(middle + 1);
        }
    }

    std::vector<Node> nodes_;
};

} // namespace lintel

// Builds the segment BVH by median splits, along the axis on which the centres spread most.
#include "core/segment_bvh.hpp"

#include <algorithm>

namespace lintel {

SegmentBvh::SegmentBvh(std::span<const Segment> segments) {
    nodes_.reserve(segments.size());
    for (const Segment& segment : segments) {
        nodes_.push_back({box_around(segment), {}, nodes_.size()});
    }
    build(nodes_);
}

void SegmentBvh::build(std::span<Node> nodes) {
    if (nodes.empty()) {
        return;
    }
    Box all = nodes[0].own;
    Box centres{centre_of(all), centre_of(all)};
    for (const Node& node : nodes) {
        all = box_around(all, node.own);
        centres = box_around(centres, centre_of(node.own));
    }
    const Vec2 spread = centres.high - centres.low;
    const Vec2 axis = spread.x > spread.y ? Vec2{1, 0} : Vec2{0, 1};
    const std::size_t middle = nodes.size() / 2;
    std::nth_element(nodes.begin(), nodes.subspan(middle).begin(), nodes.end(),
                     [axis](const Node& a, const Node& b) {
                         return dot(centre_of(a.own), axis) < dot(centre_of(b.own), axis);
                     });
    nodes[middle].subtree = all;
    build(nodes.first(middle));
    build(nodes.subspan(middle + 1));
}

} // namespace lintel

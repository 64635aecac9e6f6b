// Parses BSP nodes and finds the leaf at a point. A leaf's sector is that of its first seg that
// lies on a line.
#include "doom/nodes.hpp"

#include "doom/bytes.hpp"

#include <stb_image.h>

namespace lintel {
namespace {

constexpr std::size_t bounding_boxes_bytes = 16;

int sector_of_seg(const DoomMap& map, std::size_t line, int side) {
    if (line >= map.lines.size()) {
        return -1;
    }
    return map.sector_of(side == 0 ? map.lines[line].front : map.lines[line].back);
}

std::string inflate(std::string_view packed) {
    constexpr std::size_t best_ratio = 16;
    std::string bytes(std::min(best_ratio * packed.size(), 256 * mebibyte), '\0');
    const int size =
        stbi_zlib_decode_buffer(bytes.data(), count_of(bytes), packed.data(), count_of(packed));
    bytes.resize(slot(std::max(size, 0)));
    return bytes;
}

} // namespace

DoomNodes::DoomNodes(std::span<const Lump> lumps, const DoomMap& map) {
    for (const std::string_view name : {"ZNODES", "NODES", "SSECTORS"}) {
        ByteReader lump(find_lump(lumps, name));
        const std::string_view packing = lump.take(1);
        const std::string_view kind = lump.take(3);
        if ((packing == "X" || packing == "Z") && (kind == "NOD" || kind.starts_with("GL"))) {
            const std::string_view body = lump.take(lump.left());
            read_extended(kind, packing == "Z" ? inflate(body) : std::string(body), map);
            return;
        }
    }
    read_classic(lumps, map);
}

void DoomNodes::read_classic(std::span<const Lump> lumps, const DoomMap& map) {
    constexpr std::size_t seg_bytes = 12;
    constexpr std::size_t seg_line_offset = 6;
    constexpr std::size_t node_bytes = 28;
    constexpr std::size_t short_leaf_bit = 0x8000;
    const std::string_view segs = find_lump(lumps, "SEGS");
    for (ByteReader in(find_lump(lumps, "SSECTORS")); in.left() >= 4;) {
        in.take(2);
        ByteReader seg(segs, slot(in.u16()) * seg_bytes + seg_line_offset);
        const std::size_t line = slot(seg.u16());
        const int side = seg.u16();
        leaf_sectors_.push_back(seg.overran() ? -1 : sector_of_seg(map, line, side));
    }
    for (ByteReader in(find_lump(lumps, "NODES")); in.left() >= node_bytes;) {
        Node& node = nodes_.emplace_back();
        for (double* const value : {&node.start.x, &node.start.y, &node.along.x, &node.along.y}) {
            *value = in.i16();
        }
        in.take(bounding_boxes_bytes);
        for (std::size_t& child : node.children) {
            child = slot(in.u16());
            child = (child & short_leaf_bit) != 0 ? (child ^ short_leaf_bit) | leaf_bit : child;
        }
    }
}

void DoomNodes::read_extended(std::string_view kind, std::string_view data, const DoomMap& map) {
    constexpr double fixed_point_unit = 65536;
    const bool has_wide_lines = kind == "GL2" || kind == "GL3";
    ByteReader in(data, 4);
    in.take(8 * in.u32()); // Added vertices.
    ByteReader seg_counts(in.take(4 * in.u32()));
    in.u32();
    while (seg_counts.left() > 0 && !in.overran()) {
        int sector = -1;
        for (std::size_t left = seg_counts.u32(); left > 0 && !in.overran(); --left) {
            in.take(8);
            const std::size_t line = has_wide_lines ? in.u32() : slot(in.u16());
            const int found = sector_of_seg(map, line, in.u8());
            sector = sector < 0 ? found : sector;
        }
        leaf_sectors_.push_back(sector);
    }
    for (std::size_t left = in.u32(); left > 0 && !in.overran(); --left) {
        Node& node = nodes_.emplace_back();
        for (double* const value : {&node.start.x, &node.start.y, &node.along.x, &node.along.y}) {
            *value = kind == "GL3" ? in.i32() / fixed_point_unit : in.i16();
        }
        in.take(bounding_boxes_bytes);
        node.children = {in.u32(), in.u32()};
    }
    if (in.overran()) {
        nodes_.clear();
    }
}

std::optional<int> DoomNodes::sector_at(Vec2 p) const {
    constexpr int deepest_tree = 1024; // Also ends a walk round a cycle.
    std::size_t at = nodes_.size() - 1;
    for (int depth = 0; depth < deepest_tree && at < nodes_.size(); ++depth) {
        const Node& node = nodes_[at];
        at = node.children[cross(node.along, p - node.start) < 0 ? 0 : 1];
    }
    const std::size_t leaf = at ^ leaf_bit;
    const bool is_known = leaf < leaf_sectors_.size() && leaf_sectors_[leaf] >= 0;
    return is_known ? std::optional(leaf_sectors_[leaf]) : std::nullopt;
}

} // namespace lintel

// Reads the vertices and triangles of one of a glTF mesh's primitives.
#pragma once

#include "asset/import/gltf/gltf_file.hpp"

namespace lintel {

/// By name, such as "TEXCOORD_1".
using Attributes = std::map<std::string, AccessorPtr>;

/// Every attribute has an element for each vertex, and is as wide as its name needs.
struct GltfPrimitive {
    Attributes attributes;
    std::vector<Attributes> targets;
    std::vector<std::array<std::uint32_t, 3>> triangles; ///< Empty if there is nothing to draw.
};

GltfPrimitive read_primitive(const Json& from, GltfFile& file);

/// Null if there is none.
const Accessor* find_attribute(const Attributes& attributes, const std::string& name);

} // namespace lintel

// Reads a glTF animation.
#pragma once

#include "asset/import/gltf/gltf_file.hpp"

namespace lintel {

/// A node's translation, rotation and scale.
struct NodeTransform {
    explicit NodeTransform(const Json& node);

    Vec3 position;
    Quaternion turn;
    Vec3 scale;
};

/// `nodes` maps the file's node indices to the model's.
Clip read_gltf_animation(const Json& from, std::span<const int> nodes, GltfFile& file);

} // namespace lintel

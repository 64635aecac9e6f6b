// A small model, as a modelling program might export it time after time.
#pragma once

#include "asset/models/mesh.hpp"
#include "core/hash.hpp"
#include "support/support.hpp"

namespace lintel::test {

struct Export {
    struct Face {
        std::array<std::size_t, 3> corners;
        std::string material;
    };

    std::vector<Vec3> points;
    std::vector<Face> faces;

    [[nodiscard]] Export shuffled(Random& random) const;

    /// As an OBJ, with its MTL.
    void write(const std::filesystem::path& path) const;
};

/// Walls of "clay", 32 each way and with no floor, under a roof of "thatch". The last point is its
/// peak.
Export hut();

/// A room 512 square round a thing at the origin, whose model "hut" is hut.obj.
Map yard_with_hut();

/// "MESH MATERIAL (x y z) (x y z) (x y z)", from its least corner.
std::set<std::string> triangles_of(const Mesh& mesh);

double top_of(const Mesh& mesh);

} // namespace lintel::test

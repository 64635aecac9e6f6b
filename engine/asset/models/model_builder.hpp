// A MeshBuilder with built-in materials and joints, for building the built-in models.
#pragma once

#include "asset/models/builder.hpp"
#include "asset/models/builtin_models.hpp"

namespace lintel {

struct ModelBuilder : MeshBuilder {
    ModelBuilder(Model& made, StockMaterial materials)
        : MeshBuilder(made), model(made), stock(materials) {}

    void use(std::string_view material, double units = 128) {
        style.material = stock(material);
        repeat = {units, units};
    }

    /// Adds a joint that rotates about `pivot`. Geometry added from now on follows it.
    int limb(int parent, Vec3 pivot) {
        const Vec3 parents_pivot = model.joints[slot(parent)].bind.offset * -1;
        model.nodes.push_back({parent, {.offset = pivot - parents_pivot}});
        model.joints.push_back({count_of(model.nodes) - 1, {.offset = pivot * -1}});
        return style.joint = count_of(model.joints) - 1;
    }

    Model& model;
    StockMaterial stock;
};

struct Design {
    std::string_view name;
    void (*make)(ModelBuilder&);

    [[nodiscard]] Model build(StockMaterial materials) const {
        Model model;
        ModelBuilder builder(model, materials);
        make(builder);
        model.measure();
        return model;
    }
};

} // namespace lintel

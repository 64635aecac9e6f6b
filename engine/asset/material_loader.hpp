// Loads materials by name. A name is looked up among the map's own materials, then as a colour,
// then among the built-ins.
#pragma once

#include "asset/image_source.hpp"
#include "asset/materials.hpp"
#include "asset/stock.hpp"

#include <set>

namespace lintel {

/// Adds to `materials`. Errors name a `line` of the map and the `user`, such as "sector 3".
class MaterialLoader {
public:
    MaterialLoader(const Map& map, const ImageSource& source, const Report& report,
                   Materials& materials)
        : map_(map), source_(source), report_(report), materials_(materials) {}

    /// Loads a material, and those that it refers to as animation frames or as its pressed state.
    void use(const std::string& name, int line, std::string_view user);
    /// As use(), but the sky and no_material are errors.
    void use_picture(const std::string& name, int line, std::string_view user);
    void add_sky(const MapSky& sky, int line);
    /// Loads a built-in material under its stock_name(), which no material of the map can shadow.
    MaterialIndex stock(std::string_view name);
    std::optional<Picture> find(const std::string& name, int line, std::string_view user);
    [[nodiscard]] bool is_material(const std::string& name);
    /// Whether loading has already failed and hit a limit, so that going on would only waste time.
    [[nodiscard]] bool has_given_up() const;

private:
    [[nodiscard]] MapMaterial definition_of(const std::string& name) const;
    /// The material and the rest of its image sequence; empty if it has no frames of any kind.
    std::vector<MaterialIndex> frames_of(MaterialIndex index, MapMaterial material);
    std::optional<MaterialIndex> add_with_parameters(const std::string& name, Picture picture,
                                                     std::optional<MaterialParameters> parameters);
    /// A faulty name is reported at its first use only.
    void add(const std::string& name, int line, std::string_view user);
    void report_overflow(const std::string& name, int line, std::string_view user) const;
    [[nodiscard]] std::string advice_on(const std::string& name) const;
    std::optional<Picture> make(const std::string& name, const MapMaterial& material);
    std::optional<Picture> read(const std::string& name, const MapMaterial& material);

    const Map& map_;
    const ImageSource& source_;
    const Report& report_;
    Materials& materials_;
    StockPictures stock_;
    std::set<std::string> tried_;
    std::set<std::pair<std::string, std::optional<double>>> tried_skies_;
};

} // namespace lintel

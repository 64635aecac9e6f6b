// Describes a level's lights, particles and decals.
#include "save/snapshot.hpp"

namespace lintel {
namespace {

constexpr Range light_color_range{0, 1e4};

void describe_light(Archive& archive, Light& light, bool is_added) {
    archive.field("is_on", light.is_on);
    archive.field("color", light.color, light_color_range);
    LightEmitter& emitter = light.emitter;
    if (light.is_baked || emitter.kind == LightKind::sun) {
        return;
    }
    archive.field("place", emitter.place);
    archive.field("yaw", emitter.yaw);
    archive.field("pitch", emitter.pitch, {-90, 90});
    archive.field("radius", emitter.radius, {0x1p-32, 1e12});
    archive.field("size", emitter.size, {0, 1e12});
    if (is_added) {
        constexpr std::array<std::string_view, 2> lamp_names{light_kind_names[0],
                                                             light_kind_names[1]};
        archive.choice("kind", emitter.kind, lamp_names);
        archive.field("cone", emitter.cone, cone_range);
        archive.field("casts_shadows", light.casts_shadows);
        archive.choice("flicker", light.flicker, flicker_names);
        require_in_save(emitter.radius > 0, "a light");
    }
}

void describe_lights(Archive& archive, GameState& play) {
    std::vector<Light>& lights = play.world.lights();
    const std::size_t own = play.level.map->lights.size();
    archive.tables("lights", lights.size(), [&](Archive& inner, std::size_t i) {
        require_in_save(i < own + max_added_lights, "the lights");
        describe_light(inner,
                       i < lights.size() ? lights[i]
                                         : lights.emplace_back(Light{.emitter = {.cone = 90}}),
                       i >= own);
    });
    archive.entries("added_lights", play.added_lights,
                    [&](Archive& inner, int& handle, LightIndex& index) {
                        inner.field("handle", handle);
                        inner.index("light", index, lights.size());
                    });
}

/// The name of each style of particle: an effect's, or the number of an emitter.
std::vector<std::string> style_names_of(const World& world) {
    std::vector<std::string> names(world.level().particle_styles.size());
    std::ranges::copy(effect_names, names.begin());
    for (const auto& [name, style] : world.level().effects) {
        names[slot(style)] = slot(style) < effect_names.size() ? name : "script " + name;
    }
    for (std::size_t i = 0; i < world.particles().emitters.size(); ++i) {
        names[slot(world.particles().emitters[i].style)] = fmt::format("emitter {}", i);
    }
    return names;
}

void describe_particle(Archive& archive, Particle& particle, std::span<const std::string> styles) {
    constexpr Range anything = all_heights;
    std::string style = styles[slot(particle.style)];
    archive.field("style", style);
    const auto found = std::ranges::find(styles, style);
    particle.style = StyleIndex{found == styles.end() ? number_of(Effect::dust)
                                                      : static_cast<int>(found - styles.begin())};
    archive.field("at", particle.position);
    archive.field("velocity", particle.velocity, {-1e15, 1e15});
    archive.field("scale", particle.scale, {0, 1e15});
    archive.field("age", particle.age, fraction_range);
    archive.field("ageing", particle.ageing, anything);
    require_in_save(particle.ageing > 1e-9, "a particle");
    archive.field("free_distance", particle.free_distance, anything);
    archive.field("free_from", particle.free_heights.low, anything);
    archive.field("free_to", particle.free_heights.high, anything);
    archive.field("turn", particle.turn, {-1, 1});
}

void describe_particles(Archive& archive, World& world) {
    Particles& particles = world.particles();
    archive.tables("emitters", particles.emitters.size(), [&](Archive& inner, std::size_t i) {
        require_in_save(i < particles.emitters.size(), "an emitter");
        inner.field("is_on", particles.emitters[i].is_on);
        inner.field("owed", particles.emitters[i].owed, fraction_range);
    });
    auto born = static_cast<double>(particles.born);
    archive.field("particles_born", born, {0, 0x1p53});
    particles.born = static_cast<std::uint64_t>(born);
    if (archive.is_reading()) {
        particles.by_sector.assign(world.sectors().size(), {});
        particles.count = 0;
    }
    const std::vector<std::string> styles = style_names_of(world);
    archive.tables("particles", particles.occupied, [&](Archive& inner, SectorIndex& sector) {
        inner.field("sector", sector);
        std::vector<Particle>& list = particles.by_sector[slot(sector)];
        require_in_save(!inner.is_reading() || list.empty(), "the particles");
        inner.tables("list", list, [&](Archive& one, Particle& particle) {
            describe_particle(one, particle, styles);
        });
        particles.count += inner.is_reading() ? list.size() : 0;
        require_in_save(!list.empty() && particles.count <= max_particles, "the particles");
    });
}

void describe_decal_piece(Archive& archive, DecalPiece& piece) {
    constexpr std::array<std::string_view, 5> surface_names{wall_part_names[0], wall_part_names[1],
                                                            wall_part_names[2], "floor", "ceiling"};
    auto [owner, part] = parts_of(piece.surface);
    archive.choice("on", part, surface_names);
    if (slot(part) < wall_part_names.size()) {
        SideIndex side{owner};
        archive.field("side", side);
        piece.surface = wall_id(side, static_cast<WallPart>(part));
    } else {
        SectorIndex sector{owner};
        archive.field("sector", sector);
        piece.surface = flat_id(sector, surface_names[slot(part)] == "ceiling");
    }
    archive.field("material", piece.material);
    archive.field("centre", piece.centre);
    archive.field("right", piece.right);
    archive.field("down", piece.down);
    archive.field("kept_slope", piece.kept.gradient);
    archive.field("kept_offset", piece.kept.at_origin, {-1e15, 1e15});
    require_in_save(length(cross(piece.right, piece.down)) > 0, "a decal");
}

} // namespace

void describe_effects(Archive& archive, GameState& play) {
    describe_lights(archive, play);
    describe_particles(archive, play.world);
    std::vector<std::vector<DecalPiece>> decals = play.world.decals().temporary();
    archive.tables("decals", decals, [&](Archive& inner, std::vector<DecalPiece>& pieces) {
        inner.tables("pieces", pieces, describe_decal_piece);
        if (inner.is_reading()) {
            play.world.decals().add(pieces, false);
        }
    });
}

} // namespace lintel

// Runs the map checks, and builds the world that the 3D view draws even while the map has errors.
#include "checks/analysis.hpp"

#include "asset/builtin.hpp"
#include "asset/load_model.hpp"
#include "checks/animation.hpp"
#include "core/data_text.hpp"
#include "level/budget_checks.hpp"
#include "level/level.hpp"
#include "map/uses.hpp"
#include "map/validate.hpp"
#include "script/lua_script.hpp"
#include "world/bearings.hpp"

#include <algorithm>
#include <ranges>
#include <unordered_set>

namespace lintel::edit {
namespace {

constexpr std::array checks{check_validity, check_materials, check_mesh_edits, check_seams};

template <class Object>
void erase_at(std::vector<Object>& list, const std::set<std::size_t>& positions) {
    std::size_t position = 0;
    std::erase_if(list, [&](const Object&) { return positions.contains(position++); });
}

/// Drops whatever has an error, and then whatever that orphans.
Map valid_part_of(Map map) {
    for (;;) {
        std::map<Subject, std::set<std::size_t>> faulty;
        for (const Fault& fault : find_faults(map, Topology(map))) {
            if (fault.severity == Severity::error && fault.subject != Subject::map) {
                faulty[fault.subject].insert(fault.position);
            }
        }
        if (faulty.empty()) {
            return map;
        }
        erase_at(map.sectors, faulty[Subject::sector]);
        erase_at(map.slabs, faulty[Subject::slab]);
        erase_at(map.flat_portals, faulty[Subject::flat_portal]);
        erase_at(map.sides, faulty[Subject::side]);
        erase_at(map.portals, faulty[Subject::portal]);
        erase_at(map.shaped_portals, faulty[Subject::shaped_portal]);
        erase_at(map.doors, faulty[Subject::door]);
        for_each_point_list(
            [&](auto list, Subject subject, auto) { erase_at(map.*list, faulty[subject]); });
        erase_at(map.lights, faulty[Subject::light]);
    }
}

/// The world's object for each of the map's things. The world was built from `valid`, which has
/// only some of them.
std::vector<ObjectId> objects_of_things(const Map& map, const Map& valid, const World& world) {
    std::vector objects(map.things.size(), ObjectId::none);
    for (std::size_t i = 0, kept = 0; i < objects.size() && kept < valid.things.size(); ++i) {
        objects[i] =
            map.things[i] == valid.things[kept] ? world.level().things[kept++].object : objects[i];
    }
    return objects;
}

/// For each slab of `valid`, how many come before it in its sector in the whole map.
std::vector<int> numbers_of_slabs(const Map& map, const Map& valid) {
    std::vector<int> numbers;
    int number = 0;
    for (std::size_t i = 0; i < map.slabs.size() && numbers.size() < valid.slabs.size(); ++i) {
        number = i > 0 && map.slabs[i].sector == map.slabs[i - 1].sector ? number + 1 : 0;
        if (map.slabs[i] == valid.slabs[numbers.size()]) {
            numbers.push_back(number);
        }
    }
    return numbers;
}

/// The cameras' paths as short segments. A step through a portal, or across a cut, is left out.
std::vector<Track> tracks_of(const World& world, const MapLogic& logic) {
    constexpr int steps = 32;
    std::vector<Track> tracks;
    for (const auto& entry : logic.cameras) {
        const std::span<const double> starts = entry.second.starts();
        const auto place_at = [&](std::size_t key, int step) {
            const double seconds =
                starts[key] + (starts[key + 1] - starts[key]) * step / (steps + 1e-3);
            return entry.second.at(world, seconds, Projection{}.fov).first.eye;
        };
        for (std::size_t key = 0; key + 1 < starts.size(); ++key) {
            Place from = place_at(key, 0);
            for (int step = 1; step <= steps; ++step) {
                const Place to = place_at(key, step);
                if (arrives_at(glide(world, from, to.position - from.position), to) &&
                    trace(world, from, to.position - from.position).portals == 0) {
                    tracks.push_back(
                        {world.sector(from.sector).id, {from.position.xy(), to.position.xy()}});
                }
                from = to;
            }
        }
    }
    return tracks;
}

/// The copy is slow to make, so it is made here and not in a frame.
void prepare_to_show(Analysis& analysis, const Map& valid, const World& world) {
    const Plan& plan = *analysis.plan;
    std::set<std::string_view> hidden;
    for (const MapEditorGroup& group : plan.map().editor_groups) {
        hidden.insert(group.hidden ? group.name : std::string_view());
    }
    hidden.erase("");
    analysis.is_animated = is_animated(valid, world, *analysis.materials);
    if (analysis.is_animated || !hidden.empty()) {
        analysis.shown_world = std::make_shared<World>(world);
    }
    for (std::size_t i = 0; !hidden.empty() && i < analysis.things.size(); ++i) {
        const MapThing& thing = plan.map().things[i];
        const SectorIndex home = sector_under(plan.topology(), {thing.sector, thing.at});
        if (hidden.contains(thing.editor_group) ||
            (home != SectorIndex::none && hidden.contains(plan.sector(home).editor_group))) {
            analysis.shown_world->remove_object(analysis.things[i]);
        }
    }
}

/// All that the map asks to be loaded, each as a text.
std::set<std::string> assets_named_in(const Map& map) {
    std::unordered_set<std::string_view> used;
    for_each_material(map, [&](const std::string& name) { used.insert(name); });
    std::set<std::string> names(used.begin(), used.end());
    names.insert("music " + map.music);
    for (const MapSector& sector : map.sectors) {
        if (sector.sky) {
            names.insert(
                fmt::format("sky {} {}", sector.sky->material, sector.sky->horizon.value_or(-1)));
        }
    }
    for (const MapThing& thing : map.things) {
        names.insert(fmt::format("thing {} {} {} {}", thing.kind, mesh_of(thing, nullptr),
                                 thing.sprite, thing.animation));
        for (const auto& [name, value] : thing.fields) {
            names.insert(fmt::format("field {} {} {}", thing.kind, name, toml_of(value)));
        }
    }
    for (const MapLight& light : map.lights) {
        names.insert(light.bulb > 0 ? bulb_material(light) : "");
    }
    for (const MapEmitter& emitter : map.emitters) {
        names.insert("sound " + emitter.sound);
    }
    for (const MapTrigger& trigger : map.triggers) {
        names.insert("sound " + trigger.sound);
    }
    for (const MapDoor& door : map.doors) {
        names.insert(fmt::format("door {} {}", number_of(door.style), door.mesh));
    }
    return names;
}

} // namespace

std::size_t Analysis::count(Severity severity) const {
    return slot(std::ranges::count(findings, severity, &Finding::severity));
}

const Object* Analysis::object_of(ObjectRef ref) const {
    const bool is_shown = ref.kind == &thing_kind() && ref.index < things.size() &&
                          things[ref.index] != ObjectId::none;
    return world && is_shown ? &world->object(things[ref.index]) : nullptr;
}

std::shared_ptr<const ModelOrigin> Analysis::origin_of(ObjectRef ref) const {
    const auto found = object_of(ref) != nullptr
                           ? materials->origins.find(plan->map().things[ref.index].mesh)
                           : materials->origins.end();
    return found == materials->origins.end() ? nullptr : found->second;
}

void Analyser::update_materials(const Map& map, const ImagesPtr& images) {
    std::set<std::string> names = assets_named_in(map);
    const bool has_its_markers = std::ranges::all_of(map.materials, [&](const auto& entry) {
        const std::string& marker = entry.second.parameters.capture;
        return marker.empty() || !materials_ || !materials_->find(entry.first) ||
               std::ranges::count(map.markers, marker, &MapMarker::name) > 0;
    });
    // Warnings about a model or a shader must go when its last user does.
    const bool may_be_outdated = has_warnings_ && !std::ranges::includes(names, names_);
    const bool looks_the_same = has_its_markers && !may_be_outdated && images == images_ &&
                                map.materials == settings_.materials &&
                                map.models == settings_.models && map.sounds == settings_.sounds &&
                                map.sprites == settings_.sprites && map.sky == settings_.sky &&
                                map.script == settings_.script && map.rules == settings_.rules &&
                                map.wad == settings_.wad;
    if (looks_the_same && names == names_ && map.mesh_edits == mesh_edits_ &&
        !Report(errors_, "").has_errors()) {
        return;
    }
    Materials held;
    if (looks_the_same) {
        held = *materials_;
    } else {
        // The first material is what a world shows for one that it cannot find.
        held.add("#placeholder", builtin_image(placeholder_material).value_or(Image(1, 1)),
                 builtin_texel_size);
    }
    std::vector<Message> earlier = std::exchange(errors_, {});
    if (!looks_the_same || Report(earlier, "").has_errors()) {
        held.definitions = read_definitions(map, *images, Report(errors_, ""), held.files);
    }
    Materials loaded = load_materials(map, *images, Report(errors_, ""), std::move(held));
    module.provide_shaders(loaded);

    // A cached model is not read again, so it does not repeat its warnings.
    for (const Message& message : looks_the_same ? earlier : std::vector<Message>{}) {
        if (message.severity != Severity::error && !message.file.empty() &&
            std::ranges::count(errors_, text_of(message), text_of) == 0) {
            errors_.push_back(message);
        }
    }
    std::vector<Message> warnings = errors_;
    warn_of_skipped_edits(loaded, Report(warnings, ""));
    warn_of_missing_shaders(loaded, Report(warnings, ""));
    has_warnings_ = std::ranges::count(warnings, Severity::warning, &Message::severity) > 0;
    materials_ = std::make_shared<Materials>(std::move(loaded));
    images_ = images;
    settings_ = map;
    mesh_edits_ = map.mesh_edits;
    names_ = std::move(names);
}

AnalysisPtr Analyser::analyse(const PlanPtr& plan, const ImagesPtr& images, int generation,
                              bool is_in_wad) {
    if (std::exchange(generation_, generation) != generation) {
        images_.reset();
    }
    update_materials(plan->map(), images);
    auto analysis = std::make_shared<Analysis>(Analysis{plan, {}, materials_});
    const LevelFacts level{plan->map(), plan->topology(), materials_.get(),
                           is_in_wad ? std::nullopt : std::optional(images->folder), has_module};
    for (const auto check : checks) {
        std::ranges::move(check({*plan, errors_, *materials_, level}),
                          std::back_inserter(analysis->findings));
    }

    const auto compile = [&](const Map& map) -> const World& {
        World& world = analysis->world.emplace(map, *materials_);
        analysis->camera_tracks =
            tracks_of(world, analysis->logic.emplace(prepare_world(map, world)));
        analysis->slab_numbers = numbers_of_slabs(plan->map(), map);
        analysis->things = objects_of_things(plan->map(), map, world);
        analysis->bake_key = has_baked_lights(world) ? bake_key({world, *materials_, map.bake}) : 0;
        prepare_to_show(*analysis, map, world);
        return world;
    };
    if (analysis->count(Severity::error) == 0) {
        const World& world = compile(plan->map());
        std::ranges::move(findings_of(*plan, find_budget_faults(plan->map(), world)),
                          std::back_inserter(analysis->findings));
    } else if (const Map valid = valid_part_of(plan->map()); !valid.sectors.empty()) {
        compile(valid);
    }
    std::ranges::stable_sort(analysis->findings, std::greater{}, &Finding::severity);
    return analysis;
}

} // namespace lintel::edit

// Lists WADs' textures and prefabs, and brings them into the map when they are chosen.
#include "app/library.hpp"

#include "asset/builtin.hpp"
#include "core/text.hpp"
#include "core/utf8.hpp"
#include "document/edits/clip_links.hpp"
#include "document/edits/groups.hpp"
#include "storage/prefab.hpp"

#include <ranges>

namespace lintel::edit {
namespace {

std::vector<std::filesystem::path> prefabs_in(const std::filesystem::path& folder) {
    std::vector<std::filesystem::path> found;
    std::error_code ignored;
    for (const auto& entry : std::filesystem::directory_iterator(folder, ignored)) {
        if (is_prefab_path(entry.path())) {
            found.push_back(entry.path());
        }
    }
    std::ranges::sort(found);
    return found;
}

std::string first_error_in(std::span<const Message> messages) {
    const auto error = std::ranges::find(messages, Severity::error, &Message::severity);
    return error == messages.end() ? "" : to_string(*error);
}

} // namespace

void Library::reset() {
    const MapFile& file = files_.file();
    packs_.clear();
    known_as_ = file.path;
    if (file.is_in_wad()) {
        packs_.push_back({file.source, file.wad, true});
    }
    if (const auto known = context_.preferences.wads.find(file.path.string());
        known != context_.preferences.wads.end()) {
        for (const std::string& path : known->second) {
            packs_.push_back({path});
        }
    }
}

void Library::update() {
    const std::filesystem::path& path = files_.file().path;
    if (std::exchange(known_as_, path) == path || path.empty() || packs_.empty()) {
        return;
    }
    std::vector<std::string>& wads = context_.preferences.wads[path.string()] = {};
    for (const Pack& pack : packs_) {
        const std::filesystem::path iwad =
            pack.base.iwad.empty() ? find_freedoom(pack.base.map).value_or("") : pack.base.iwad;
        if (pack.is_the_maps && !iwad.empty() && iwad != pack.path &&
            pack.path.parent_path() != iwad.parent_path()) {
            wads.push_back(iwad.string());
        }
        std::ranges::transform(pack.base.files, std::back_inserter(wads),
                               [](const std::filesystem::path& each) { return each.string(); });
        wads.push_back(pack.path.string());
    }
}

std::span<Library::Pack> Library::packs() {
    for (Pack& pack : packs_) {
        if (std::vector<Message> messages; !std::exchange(pack.is_read, true)) {
            pack.textures = TexturePack::load(pack.path, pack.base, pack.is_the_maps,
                                              Report(messages, pack.path));
            if (!pack.textures) {
                context_.accept(first_error_in(messages));
            }
        }
    }
    return packs_;
}

std::optional<std::size_t> Library::add_wad(const std::filesystem::path& path,
                                            const Report& report) {
    std::optional<TexturePack> textures = TexturePack::load(path, {}, false, report);
    if (!textures || textures->entries().empty()) {
        return textures ? std::optional<std::size_t>(0) : std::nullopt;
    }
    const std::size_t count = textures->entries().size();
    const std::filesystem::path full = std::filesystem::absolute(path).lexically_normal();
    std::erase_if(packs_, [&](const Pack& pack) { return pack.path == full && !pack.is_the_maps; });
    packs_.push_back({full, {}, false, std::move(textures), true});
    known_as_.clear();
    update();
    return count;
}

TexturePack* Library::pack_offering(const std::string& name) {
    if (context_.plan().map().materials.contains(name) ||
        std::ranges::count(builtin_names(), name) > 0) {
        return nullptr;
    }
    for (Pack& pack : std::views::reverse(packs())) {
        if (pack.textures && pack.textures->entries().contains(name)) {
            return &*pack.textures;
        }
    }
    return nullptr;
}

Catalog Library::materials() {
    Catalog catalog = material_catalog(context_.plan().map());
    std::set<std::string> listed;
    std::ranges::transform(catalog, std::inserter(listed, listed.end()), &CatalogEntry::name);
    for (const Pack& pack : std::views::reverse(packs())) {
        if (!pack.textures) {
            continue;
        }
        const std::string wad = as_utf8(pack.path.stem().string());
        for (const auto& [name, entry] : pack.textures->entries()) {
            if (listed.insert(name).second) {
                catalog.push_back(
                    {name, wad + (entry.use == TextureUse::flat ? " flats" : " walls")});
            }
        }
    }
    return catalog;
}

std::optional<Image> Library::picture(const std::string& name) {
    TexturePack* const pack = pack_offering(name);
    return pack != nullptr ? pack->picture(name) : std::nullopt;
}

void Library::provide(const std::string& name) {
    const TexturePack* const pack = pack_offering(name);
    if (pack == nullptr) {
        return;
    }
    std::vector<Message> messages;
    ImportedMap imported = pack->import(name, Report(messages, ""));
    std::erase_if(imported.map.materials, [&](const auto& entry) {
        return context_.plan().map().materials.contains(entry.first);
    });
    for (auto& entry : imported.map.materials) {
        if (std::string& image = entry.second.image; !image.empty()) {
            image = files_.hold_image(image, imported.files.held.at(image));
        }
    }
    context_.apply("Add the texture " + name,
                   [&](Map& map) { map.materials.merge(imported.map.materials); });
    if (!messages.empty()) {
        context_.accept(messages.front().text);
    }
}

Catalog Library::things() const {
    const Map& map = context_.plan().map();
    Catalog catalog = thing_catalog(map, *context_.analysis->materials->definitions);
    std::set<std::string> listed;
    const auto add = [&](const std::string& name, const std::filesystem::path& path) {
        if (!name.empty() && listed.insert(name).second) {
            catalog.push_back(
                {.name = as_utf8(name),
                 .category = "Prefabs",
                 .help = path.empty() ? "A linked group of this map" : as_utf8(path.string()),
                 .prefab = path});
        }
    };
    const std::filesystem::path& folder = files_.file().images->folder;
    for (const std::filesystem::path& place : {folder, folder / "prefabs"}) {
        for (const std::filesystem::path& path :
             folder.empty() ? std::vector<std::filesystem::path>{} : prefabs_in(place)) {
            add(prefab_name(path), path);
        }
    }
    for (const std::string& path : context_.preferences.prefabs) {
        if (std::error_code ignored; std::filesystem::exists(path, ignored)) {
            add(prefab_name(path), path);
        }
    }
    for (const MapEditorGroup& group : map.editor_groups) {
        add(group.link, {});
    }
    return catalog;
}

std::optional<Clip> Library::copy_in_map(const std::string& link) const {
    const Plan& plan = *context_.document.settled();
    const auto copy = std::ranges::find(plan.map().editor_groups, link, &MapEditorGroup::link);
    if (copy == plan.map().editor_groups.end()) {
        return std::nullopt;
    }
    Clip clip = copy_selection(plan, members_of(plan, copy->name));
    keep_to_itself(clip);
    return clip;
}

std::optional<Clip> Library::peek_prefab(const CatalogEntry& entry) const {
    if (std::optional<Clip> clip = copy_in_map(entry.name)) {
        return clip;
    }
    std::vector<Message> ignored;
    std::optional<Prefab> prefab = load_prefab(entry.prefab, Report(ignored, ""));
    return prefab ? std::optional(std::move(prefab->clip)) : std::nullopt;
}

bool Library::choose_prefab(const CatalogEntry& entry) {
    if (std::optional<Clip> clip = copy_in_map(entry.name)) {
        context_.prefab = std::move(*clip);
    } else {
        std::vector<Message> messages;
        std::optional<Prefab> prefab = load_prefab(entry.prefab, Report(messages, entry.prefab));
        if (!prefab) {
            return context_.accept(first_error_in(messages));
        }
        files_.adopt_files_of(prefab->clip.map, *prefab->images);
        context_.prefab = std::move(prefab->clip);
    }
    if (!entry.prefab.empty()) {
        note_recent(context_.preferences.prefabs, std::filesystem::absolute(entry.prefab).string());
    }
    note_recent(context_.preferences.recent_things, entry.name);
    return true;
}

void Library::save_selection(const std::filesystem::path& path) {
    const PlanPtr plan = context_.document.settled();
    const Selection selection = context_.selection;
    const std::string name = prefab_name(path);
    const std::set<std::string> groups = groups_within(*plan, selection);
    const bool is_one_group =
        groups.size() == 1 && members_of(*plan, *groups.begin()).includes(selection);
    const MapEditorGroup own =
        is_one_group ? *find_group(plan->map(), *groups.begin()) : MapEditorGroup{};
    if (own.link != name &&
        std::ranges::count(plan->map().editor_groups, name, &MapEditorGroup::link) > 0) {
        context_.accept(fmt::format(
            "The map has copies of another prefab that is called {}. Give this one another name.",
            quote(name)));
        return;
    }
    Clip clip = copy_selection(*plan, selection);
    keep_to_itself(clip);
    if (!is_one_group) {
        clip.map.editor_groups = {{.origin = bounds_of(*plan, selection).low}};
    }
    if (std::vector<Message> messages;
        !save_prefab(std::move(clip), files_.file(), path, Report(messages, path))) {
        context_.accept(first_error_in(messages));
        return;
    }
    std::string group = own.name;
    context_.apply("Make the prefab " + name, [&](Map& map) {
        group = is_one_group ? group : make_group(map, *plan, selection, name);
        for (MapEditorGroup& other : map.editor_groups) {
            other.link = other.name == group || (!own.link.empty() && other.link == own.link)
                             ? name
                             : other.link;
        }
    });
    choose_prefab({.name = name, .prefab = path});
    context_.say(fmt::format("Saved {}. Click to place linked copies of it; {} ends.",
                             as_utf8(path.filename().string()), context_.key(hotkey::cancel)));
}

} // namespace lintel::edit

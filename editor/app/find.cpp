// Finds and replaces, and says how many there were.
#include "app/find.hpp"

#include "core/text.hpp"
#include "document/fields/codec.hpp"

namespace lintel::edit {

void select_users(Editor& editor, NameKind kind, const std::string& name) {
    const Selection users = users_of(editor.context.plan(), kind, name);
    if (users.is_empty()) {
        editor.context.accept(fmt::format("Nothing on the plan has {}.", quote(name)));
        return;
    }
    editor.reveal(users);
    editor.context.say(fmt::format("Selected {}.", describe(editor.context.selection)));
}

void replace_all(Editor& editor, NameKind kind, const std::string& from, const std::string& to,
                 bool is_within_selection) {
    EditorContext& context = editor.context;
    editor.cancel_gesture();
    if (is_within_selection && context.selection.is_empty()) {
        context.accept("Nothing is selected.");
        return;
    }
    const Selection within = is_within_selection ? context.selection : Selection{};
    const std::string name = lowercase(trimmed(to));
    if (kind == NameKind::material) {
        editor.library.provide(name);
    }
    int count = 0;
    const auto edit = [&](Map& map) {
        if (kind != NameKind::thing) {
            count = replace_name(map, kind, from,
                                 kind == NameKind::material && !name.empty()
                                     ? read_material(map, name, MaterialUse::wall)
                                     : name,
                                 within);
            return;
        }
        const Catalog things = editor.library.things();
        const auto entry = std::ranges::find(things, name, &CatalogEntry::name);
        if (entry == things.end() || !entry->thing) {
            throw Refusal(fmt::format("There is no actor, model or sprite {}.", quote(name)));
        }
        count = replace_things(map, from, *entry->thing, within);
    };
    if (context.apply(fmt::format("Replace {} with {}", from, name), edit)) {
        context.say(fmt::format("Replaced {}.", counted(slot(count), "use")));
    }
}

} // namespace lintel::edit

// Pastes, and tells the user what found no place.
#include "tools/pasting.hpp"

#include "core/text.hpp"
#include "document/edits/paste.hpp"
#include "tools/pick.hpp"

namespace lintel::edit {
namespace {

bool put_down(EditorContext& context, const std::string& name, const Clip& clip,
              const PasteRequest& request) {
    Pasted pasted;
    if (!context.apply(name, [&](Map& map) { pasted = paste(map, clip, request); })) {
        return false;
    }
    std::string left_out;
    for (const auto& [kind, count] : pasted.left_out) {
        left_out.append(left_out.empty() ? "" : ", ").append(counted(count, kind));
    }
    if (!left_out.empty()) {
        context.say(fmt::format(
            "Pasted without {}, for want of a free side to join or ground to stand on.", left_out));
    }
    context.select({.sides = pasted.sides, .sectors = pasted.sectors, .things = pasted.things});
    return true;
}

} // namespace

bool paste_clipboard(EditorContext& context, const Motion& motion, ShownLevel level) {
    Clipboard& clipboard = context.clipboard;
    const Document& document = context.document;
    const bool is_move =
        document.is_in_effect(clipboard.cut) && !document.is_in_effect(clipboard.put_back);
    if (!put_down(context, "Paste " + clipboard.clip.describe(), clipboard.clip,
                  {context.layers.active, motion, is_move, level})) {
        return false;
    }
    clipboard.put_back = is_move ? document.revision() : clipboard.put_back;
    return true;
}

bool place_prefab(EditorContext& context, const Clip& prefab, const Motion& motion) {
    PasteRequest request{.layer = context.layers.active,
                         .motion = motion,
                         .level = context.layers.level.value_or(ground_level)};
    const Vec2 middle = motion.point(centre_of(prefab.bounds()));
    if (const SectorIndex host = sector_at(context, middle); host != SectorIndex::none) {
        try {
            request.host = host_at(context.plan().map(), context.plan().sector(host).id, middle);
        } catch (const Refusal& refusal) {
            return context.accept(refusal.what());
        }
    }
    const std::vector<MapEditorGroup>& groups = prefab.map.editor_groups;
    return put_down(context, "Place " + (groups.empty() ? "a prefab" : groups.front().link), prefab,
                    request);
}

Motion motion_to(const Clip& clip, const Motion& turn, Vec2 at, double step) {
    const bool is_things = clip.map.vertices.empty();
    const Vec2 middle = turn.point(centre_of(clip.bounds()));
    return turn.then(Motion::shift(rounded_to(at - middle, is_things ? step / 2 : step)));
}

} // namespace lintel::edit

// lintel.wad: what the map's WAD holds.
#include "asset/asset_pack.hpp"
#include "script/binding.hpp"

namespace lintel {
namespace {

int wad_has(const Call& call) {
    const LuaValue type = call.argument(1, "type");
    static_cast<void>(type.text());
    const AssetPack* const pack = call.host.declared.pack.get();
    return push_flag(call.lua, pack != nullptr &&
                                   pack->has(type.choice(packed_type_names, PackedType::picture),
                                             call.argument(2, "name").name()));
}

int list_patches(const Call& call) {
    if (!call.host.is_loading) {
        throw ScriptFault("it must be called at the top of a script, before the level starts");
    }
    const AssetPack* const pack = call.host.declared.pack.get();
    return push_data(call.lua, pack != nullptr ? pack->patches() : Data::list());
}

constexpr std::array functions_of_wads{
    Function{"wad.has", wad_has},
    Function{"wad.patches", list_patches, 1'000'000},
};

} // namespace

std::span<const Function> wad_functions() {
    return functions_of_wads;
}

} // namespace lintel

// A sector is saved as its id and its storey's number; a side adds its numbers in the sector and
// among its tiers.
#include "save/archive.hpp"

namespace lintel {
namespace {

bool is_within(const Data& value, Range range) {
    return value.is_number() && value.number >= range.low && value.number <= range.high;
}

int storey_number(const World& world, SectorIndex sector) {
    int number = 0;
    for (; world.sector(sector).below != SectorIndex::none; sector = world.sector(sector).below) {
        ++number;
    }
    return number;
}

std::vector<Data> address_of(const World& world, SectorIndex sector) {
    return {number_of(world.sector(sector).id), storey_number(world, sector)};
}

/// None if the level has no such storey.
SectorIndex sector_at(const World& world, std::span<const Data> address) {
    if (address.size() < 2 || !is_within(address[0], id_range)) {
        return SectorIndex::none;
    }
    SectorIndex sector = world.find(SectorId{static_cast<int>(address[0].integer)});
    for (std::int64_t left = address[1].integer; left > 0 && sector != SectorIndex::none; --left) {
        sector = world.sector(sector).above;
    }
    return sector;
}

SideIndex side_at(const World& world, std::span<const Data> address) {
    const SectorIndex sector = sector_at(world, address);
    if (sector == SectorIndex::none || address.size() != 4 ||
        slot(address[2].integer) >= world.sides_of(sector).size()) {
        return SideIndex::none;
    }
    SideIndex side = world.index_of(world.sides_of(sector)[slot(address[2].integer)]);
    for (std::int64_t left = address[3].integer; left > 0 && side != SideIndex::none; --left) {
        side = world.side(side).next;
    }
    return side;
}

/// Rounding may have left a place just outside.
bool is_in_sector(const World& world, const Place& place) {
    const Vec2 at = place.position.xy();
    return nudged_inside(world, place.sector, at, {1, 0}) ||
           std::ranges::any_of(world.sides_of(place.sector), [&](const Side& side) {
               return distance_to(side, at) < world.sector(place.sector).scale;
           });
}

template <class Index>
std::string name_among(const std::map<std::string, Index>& named, Index index) {
    const auto found =
        std::ranges::find(named, index, &std::map<std::string, Index>::value_type::second);
    return found != named.end() ? found->first : "";
}

} // namespace

bool Archive::numbers(std::string_view name, std::initializer_list<double*> values, Range range) {
    if (!is_reading()) {
        Data list = Data::list();
        for (const double* const value : values) {
            list.items.emplace_back(*value);
        }
        put(name, values.size() == 1 ? list.items[0] : list);
        return false;
    }
    const Data& found = get(name);
    if (found.is_nil()) {
        return false;
    }
    const std::span<const Data> items =
        values.size() == 1 ? std::span(&found, 1) : std::span(found.items);
    require_in_save(items.size() == values.size(), name);
    for (std::size_t i = 0; i < items.size(); ++i) {
        require_in_save(is_within(items[i], range), name);
        *values.begin()[i] = items[i].number;
    }
    return true;
}

void Archive::field(std::string_view name, bool& value) {
    if (!is_reading()) {
        put(name, value);
    } else if (!get(name).is_nil()) {
        value = get(name).is_true();
    }
}

void Archive::field(std::string_view name, int& value, Range range) {
    if (double number = 0; !is_reading()) {
        put(name, value);
    } else if (numbers(name, {&number}, range)) {
        value = static_cast<int>(number);
    }
}

void Archive::field(std::string_view name, double& value, Range range) {
    numbers(name, {&value}, range);
}

void Archive::field(std::string_view name, float& value, Range range) {
    double wide = value;
    numbers(name, {&wide}, range);
    value = static_cast<float>(wide);
}

void Archive::field(std::string_view name, Vec2& value, Range range) {
    numbers(name, {&value.x, &value.y}, range);
}

void Archive::field(std::string_view name, Vec3& value, Range range) {
    numbers(name, {&value.x, &value.y, &value.z}, range);
}

void Archive::field(std::string_view name, std::string& value) {
    if (!is_reading()) {
        put(name, value);
    } else if (!get(name).is_nil()) {
        value = get(name).text;
    }
}

void Archive::field(std::string_view name, std::vector<std::string>& value) {
    if (!is_reading()) {
        return put(name, Data::list({value.begin(), value.end()}));
    }
    value.resize(get(name).items.size());
    std::ranges::transform(get(name).items, value.begin(), &Data::text);
}

void Archive::field(std::string_view name, Transform& value) {
    if (numbers(name,
                {&value.x_axis.x, &value.x_axis.y, &value.scale, &value.offset.x, &value.offset.y,
                 &value.offset.z},
                {-1e18, 1e18})) {
        require_in_save(std::abs(length(value.x_axis) - 1) < 1e-3 && value.scale > 1e-15 &&
                            value.scale < 1e15,
                        name);
    }
}

void Archive::field(std::string_view name, ActorId& value) {
    int number = number_of(value);
    field(name, number, {-1, saved_counts.high});
    value = ActorId{number};
}

void Archive::field(std::string_view name, MaterialIndex& value) {
    std::string text = is_reading() ? "" : level_.materials[value].name;
    field(name, text);
    value = is_reading() ? level_.materials.find(text).value_or(value) : value;
}

void Archive::field(std::string_view name, SectorIndex& value, Need need) {
    if (!is_reading()) {
        return put(name, value == SectorIndex::none ? Data(false)
                                                    : Data::list(address_of(world(), value)));
    }
    value = get(name).is_nil() ? value : sector_at(world(), get(name).items);
    require_in_save(value != SectorIndex::none || need == Need::may_be_none, name);
}

void Archive::field(std::string_view name, SideIndex& value, Need need) {
    if (is_reading()) {
        value = side_at(world(), get(name).items);
        return require_in_save(value != SideIndex::none || need == Need::may_be_none, name);
    }
    if (value == SideIndex::none) {
        return put(name, false);
    }
    const Side& side = world().side(value);
    int tier = 0;
    for (SideIndex below = world().listed_side(side);
         below != value && world().side(below).next != SideIndex::none;
         below = world().side(below).next) {
        ++tier;
    }
    std::vector<Data> address = address_of(world(), side.sector);
    address.insert(address.end(), {world().number_in_sector(value), tier});
    put(name, Data::list(std::move(address)));
}

void Archive::field(std::string_view name, Place& value, Need need) {
    table(name, [&](Archive& place) {
        place.field("sector", value.sector, need);
        place.field("at", value.position);
    });
    require_in_save(!is_reading() ||
                        (value.sector == SectorIndex::none ? need == Need::may_be_none
                                                           : is_in_sector(world(), value)),
                    name);
}

void Archive::field(std::string_view name, Viewpoint& value) {
    table(name, [&](Archive& view) {
        view.field("place", value.eye);
        view.field("yaw", value.yaw);
        view.field("pitch", value.pitch, {-90, 90});
        view.field("size", value.size, saved_sizes);
    });
    require_in_save(value.eye.sector != SectorIndex::none, name);
}

void Archive::field(std::string_view name, ModelIndex& value) {
    if (!is_reading()) {
        put(name, name_among(world().level().named_models, value));
    } else if (!get(name).is_nil()) {
        value = world().level().find_model(get(name).text);
    }
}

void Archive::field(std::string_view name, SpriteIndex& value) {
    if (!is_reading()) {
        put(name, name_among(world().level().named_sprites, value));
    } else if (!get(name).is_nil()) {
        value = world().level().find_sprite(get(name).text);
    }
}

void Archive::clip(std::string_view name, ModelIndex model, ClipIndex& value) {
    const LevelData& level = world().level();
    if (!is_reading()) {
        return put(name, value == ClipIndex::none
                             ? Data(false)
                             : Data(level.models[slot(model)]->clips[slot(value)].name));
    }
    if (model == ModelIndex::none || get(name) == Data(false)) {
        value = ClipIndex::none;
    } else if (!get(name).is_nil()) {
        value = level.find_clip(model, get(name).text);
    }
    value = value != ClipIndex::none && slot(value) < level.models[slot(model)]->clips.size()
                ? value
                : ClipIndex::none;
}

void Archive::table(std::string_view name, FunctionRef<void(Archive&)> describe) {
    if (is_reading()) {
        Archive inner = reading(get(name), level_);
        if (!get(name).is_nil()) {
            describe(inner);
        }
        return;
    }
    Data fields = Data::table();
    Archive inner = writing(fields, level_);
    describe(inner);
    put(name, std::move(fields));
}

void Archive::tables(std::string_view name, std::size_t count,
                     FunctionRef<void(Archive&, std::size_t)> describe) {
    Data list = Data::list();
    for (std::size_t i = 0; i < (is_reading() ? get(name).items.size() : count); ++i) {
        Archive inner = is_reading() ? reading(get(name).items[i], level_)
                                     : writing(list.items.emplace_back(Data::table()), level_);
        describe(inner, i);
    }
    if (!is_reading()) {
        put(name, std::move(list));
    }
}

} // namespace lintel

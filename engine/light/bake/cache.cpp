// Reads and writes cached bakes. A file holds the layers and a checksum seeded by the key, in
// native byte order. Charts are laid out again from the world, and the rest is checked against
// them.
#include "light/bake/cache.hpp"

#include "common/limits.hpp"
#include "core/file.hpp"
#include "core/hash.hpp"
#include "light/bake/bounce.hpp"
#include "light/light_flood.hpp"
#include "os/folders.hpp"

#include <xxhash.h>

#include <cstring>
#include <utility>

namespace lintel {
namespace {

/// Increment this whenever a bake's output or its file format changes.
constexpr std::uint64_t bake_version = 4;

class KeyMaker {
public:
    template <class... Values>
    void add(const Values&... values) {
        (add_one(values), ...);
    }

    std::uint64_t key = bake_version;

private:
    template <class Whole>
    void add_one(Whole value) {
        key = mix(key, static_cast<std::uint64_t>(value));
    }
    void add_one(double value) { key = mix(key, std::bit_cast<std::uint64_t>(value)); }
    void add_one(Vec2 v) { add(v.x, v.y); }
    void add_one(Vec3 v) { add(v.x, v.y, v.z); }
    void add_one(const Transform& t) { add(t.x_axis, t.scale, t.offset, t.flips_y, t.flips_z); }
};

struct Damage {};

/// In place of a difference: the value itself follows.
constexpr std::int8_t escape = -128;

/// From the neighbours to the left, above, and above left. Only values before `index` are read.
int predicted(std::span<const std::uint16_t> values, std::size_t width, std::size_t index) {
    const bool has_left = index % width > 0;
    const bool has_above = index >= width;
    return (has_left ? values[index - 1] : 0) + (has_above ? values[index - width] : 0) -
           (has_left && has_above ? values[index - width - 1] : 0);
}

class BakeReader {
public:
    BakeReader(std::string_view bytes, const World& world) : bytes_(bytes), world_(world) {}

    Lightmap read() && {
        Lightmap lightmap;
        lightmap.luxel = number<double>();
        require(lightmap.luxel >= luxel_range.low && lightmap.luxel <= 2 * max_coordinate);
        for (std::size_t i = 0; i < world_.sectors().size(); ++i) {
            lightmap.covers.push_back(number<std::uint8_t>() != 0);
            lightmap.images.emplace_back();
            repeat([&] { lightmap.images.back().push_back(image()); });
        }
        lay_out_charts(world_, lightmap);
        for (Chart& chart : lightmap.charts) {
            repeat([&] { chart.direct.push_back(direct(chart)); });
            repeat([&] { chart.bounce.push_back(bounce(chart)); });
        }
        require(bytes_.empty());
        return lightmap;
    }

private:
    static void require(bool is_so) {
        if (!is_so) {
            throw Damage{};
        }
    }

    const char* take(std::size_t count) {
        require(count <= bytes_.size());
        const char* const first = bytes_.data();
        bytes_.remove_prefix(count);
        return first;
    }

    template <class Number>
    Number number() {
        Number value{};
        std::memcpy(&value, take(sizeof value), sizeof value);
        return value;
    }

    /// The inverse of put_grid().
    std::vector<std::uint16_t> grid(int width, int height, unsigned most) {
        require(slot(width) * slot(height) <= bytes_.size());
        std::vector<std::uint16_t> values(slot(width) * slot(height));
        for (std::size_t i = 0; i < values.size(); ++i) {
            const auto small = number<std::int8_t>();
            const int value = small == escape ? number<std::uint16_t>()
                                              : predicted(values, slot(width), i) + small;
            require(value >= 0 && std::cmp_less_equal(value, most));
            values[i] = static_cast<std::uint16_t>(value);
        }
        return values;
    }

    int within(int low, int high) {
        const auto value = number<std::int32_t>();
        require(value >= low && value <= high);
        return value;
    }

    void repeat(FunctionRef<void()> read_one) {
        for (int left = within(0, std::numeric_limits<int>::max()); left > 0; --left) {
            read_one();
        }
    }

    LightImage image() {
        LightImage image{LightIndex{within(0, count_of(world_.lights()) - 1)}};
        image.frame = {{number<double>(), number<double>()},
                       number<double>(),
                       {number<double>(), number<double>(), number<double>()},
                       number<std::uint8_t>() != 0,
                       number<std::uint8_t>() != 0};
        return image;
    }

    DoorSet doors() {
        DoorSet set;
        for (DoorIndex& door : set.doors) {
            door = DoorIndex{within(-1, count_of(world_.doors()) - 1)};
        }
        return set;
    }

    DirectLayer direct(const Chart& chart) {
        DirectLayer layer{image(), doors(), {within(0, chart.width), within(0, chart.height)}};
        layer.rect.width = within(2, chart.width - layer.rect.x);
        layer.rect.height = within(2, chart.height - layer.rect.y);
        layer.intensities = grid(layer.rect.width, layer.rect.height, full_intensity);
        return layer;
    }

    BounceLayer bounce(const Chart& chart) {
        require(chart.width > 0);
        BounceLayer layer{{LightIndex{within(-1, count_of(world_.lights()) - 1)}, doors()}};
        for (unsigned channel = 0; channel < 3; ++channel) {
            const std::vector<std::uint16_t> values =
                grid(chart.nodes_across(), chart.nodes_down(), brightest_luxel);
            layer.nodes.resize(values.size());
            for (std::size_t i = 0; i < values.size(); ++i) {
                layer.nodes[i] |= Luxel{values[i]} << (channel * luxel_field);
            }
        }
        return layer;
    }

    std::string_view bytes_;
    const World& world_;
};

template <class... Values>
void put(std::string& bytes, const Values&... values) {
    (bytes.append(reinterpret_cast<const char*>(&values), sizeof values), ...);
}

/// Light is smooth, so most values are a byte away from their prediction, and an export's archive
/// packs those well.
void put_grid(std::string& bytes, std::span<const std::uint16_t> values, int width) {
    for (std::size_t i = 0; i < values.size(); ++i) {
        const int miss = values[i] - predicted(values, slot(width), i);
        std::abs(miss) < -escape ? put(bytes, static_cast<std::int8_t>(miss))
                                 : put(bytes, escape, values[i]);
    }
}

void put_nodes(std::string& bytes, std::span<const Luxel> nodes, int width) {
    std::vector<std::uint16_t> values(nodes.size());
    for (unsigned channel = 0; channel < 3; ++channel) {
        std::ranges::transform(nodes, values.begin(),
                               [&](Luxel node) { return channel_of(node, channel); });
        put_grid(bytes, values, width);
    }
}

void put_image(std::string& bytes, const LightImage& image) {
    const Transform& frame = image.frame;
    put(bytes, image.light, frame.x_axis, frame.scale, frame.offset, frame.flips_y, frame.flips_z);
}

std::uint64_t checksum_of(std::string_view bytes, std::uint64_t key) {
    return XXH3_64bits_withSeed(bytes.data(), bytes.size(), key);
}

void prune(const std::filesystem::path& folder) {
    std::error_code ignored;
    std::vector<std::pair<std::filesystem::file_time_type, std::filesystem::directory_entry>> files;
    for (const auto& entry : std::filesystem::directory_iterator(folder, ignored)) {
        // Temporary files left by a killed process, "KEY.bake.PID.tmp", age out with the rest.
        const bool is_bake = entry.path().filename().string().find(".bake") != std::string::npos;
        if (is_bake && entry.is_regular_file(ignored)) {
            files.emplace_back(entry.last_write_time(ignored), entry);
        }
    }
    std::ranges::sort(files, std::greater{});
    std::uintmax_t bytes = 0;
    for (std::size_t i = 0; i < files.size(); ++i) {
        bytes += files[i].second.file_size(ignored);
        if (i >= max_cached_bakes || (i > 0 && bytes > max_cache_bytes)) {
            std::filesystem::remove(files[i].second, ignored);
        }
    }
}

} // namespace

std::uint64_t bake_key(const BakeJob& job) {
    const World& world = job.world;
    KeyMaker maker;
    maker.add(job.settings.luxel, job.settings.bounce, world.sectors().size(), world.sides().size(),
              light_image_budget(world));
    for (const Sector& sector : world.sectors()) {
        maker.add(sector.side_count, sector.east, sector.origin, sector.scale);
        for (const Flat* const flat : {&sector.floor, &sector.ceiling}) {
            maker.add(flat->height.slope, flat->height.at_origin, flat->z, flat->is_sky,
                      albedo_of(job.materials, flat->material), flat->leads_to, flat->is_exit_only,
                      world.portal_of(*flat).transform);
        }
    }
    for (const Side& side : world.sides()) {
        maker.add(side.a, side.b, side.leads_to, world.portal_of(side).transform, side.next,
                  world.limits_of(side).low, world.limits_of(side).high);
        for (const WallPart part : {WallPart::upper, WallPart::middle, WallPart::lower}) {
            const WallTexture texture = world.texture_of(world.index_of(side), part);
            maker.add(texture.is_sky, albedo_of(job.materials, texture.material));
        }
        world.for_each_aperture(side, [&](const Aperture& aperture) {
            maker.add(aperture.origin, aperture.right, aperture.through, aperture.door);
            for (const Outline& piece : aperture.shape.convex_pieces()) {
                std::ranges::for_each(piece, [&](Vec2 point) { maker.add(point); });
            }
        });
    }
    for (int i = 0; i < count_of(world.lights()); ++i) {
        if (const Light& light = world.lights()[slot(i)]; light.is_baked) {
            const LightEmitter& from = light.emitter;
            maker.add(i, from.kind, from.place.sector, from.place.position, from.yaw, from.pitch,
                      from.radius, from.size, from.cone, light.orbit, light.color,
                      light.is_steady());
        }
    }
    return maker.key;
}

std::string encode_bake(const Lightmap& lightmap, std::uint64_t key) {
    std::string bytes;
    put(bytes, lightmap.luxel);
    for (std::size_t i = 0; i < lightmap.images.size(); ++i) {
        put(bytes, static_cast<std::uint8_t>(lightmap.covers[i]), count_of(lightmap.images[i]));
        for (const LightImage& image : lightmap.images[i]) {
            put_image(bytes, image);
        }
    }
    for (const Chart& chart : lightmap.charts) {
        put(bytes, count_of(chart.direct));
        for (const DirectLayer& layer : chart.direct) {
            put_image(bytes, layer);
            put(bytes, layer.doors, layer.rect);
            put_grid(bytes, layer.intensities, layer.rect.width);
        }
        put(bytes, count_of(chart.bounce));
        for (const BounceLayer& layer : chart.bounce) {
            put(bytes, layer.dimmer);
            put_nodes(bytes, layer.nodes, chart.nodes_across());
        }
    }
    put(bytes, checksum_of(bytes, key));
    return bytes;
}

LightmapPtr decode_bake(std::string_view bytes, const World& world, std::uint64_t key) {
    const std::string_view body =
        bytes.substr(0, bytes.size() - std::min(bytes.size(), sizeof key));
    std::string ending;
    put(ending, checksum_of(body, key));
    try {
        return bytes.ends_with(ending) ? std::make_shared<Lightmap>(BakeReader(body, world).read())
                                       : nullptr;
    } catch (const Damage&) {
        return nullptr;
    }
}

std::filesystem::path bake_cache_folder() {
    return os::user_folder(os::UserFolder::cache);
}

CachedBake cached_bake(const BakeJob& job, const std::filesystem::path& folder, bool is_forced) {
    const std::uint64_t key = bake_key(job);
    CachedBake result{.file = folder / fmt::format("{:016x}.bake", key), .key = key};
    std::vector<Message> failures;
    const Report quiet(failures, result.file);
    std::error_code ignored;
    if (const std::filesystem::path own = os::export_folder() / "bakes" / result.file.filename();
        !is_forced && !os::export_folder().empty() && std::filesystem::exists(own, ignored)) {
        result.file = own;
    }
    const bool is_there = !is_forced && std::filesystem::is_regular_file(result.file, ignored);
    if (is_there) {
        const std::optional<std::string> bytes = read_file(result.file, max_cache_bytes, quiet);
        result.lightmap = decode_bake(bytes.value_or(""), job.world, key);
    }
    if (result.lightmap) {
        std::filesystem::last_write_time(result.file, std::filesystem::file_time_type::clock::now(),
                                         ignored);
        return result;
    }
    result.origin = is_there ? CachedBake::Origin::rebuilt : CachedBake::Origin::baked;
    result.file = folder / result.file.filename();
    result.lightmap = bake(job);
    if (result.lightmap && make_folder(folder, quiet) &&
        write_file(result.file, encode_bake(*result.lightmap, key), quiet)) {
        prune(folder);
    } else if (result.lightmap) {
        result.failure = failures.back().text;
    }
    return result;
}

} // namespace lintel

// Turns a glTF animation's samplers into keys.
#include "asset/import/gltf/gltf_animation.hpp"

namespace lintel {
namespace {

class KeyReader {
public:
    KeyReader(const Json& sampler, bool is_fraction, GltfFile& file)
        : sampler_(sampler), file_(file), times_(file.accessor(sampler["input"])),
          values_(file.accessor(sampler["output"], is_fraction)),
          is_step_(sampler["interpolation"].text() == "STEP"),
          per_time_(sampler["interpolation"].text() == "CUBICSPLINE" ? 3 : 1) {
        if (times_->size() == 0 ||
            !std::ranges::all_of(times_->numbers, [](float time) { return std::isfinite(time); })) {
            sampler["input"].fail("must have at least one time, and only finite ones");
        }
    }

    [[nodiscard]] double seconds() const { return times_->numbers.back(); }

    /// How many numbers each key has.
    [[nodiscard]] std::size_t width() const {
        return values_->numbers.size() / (times_->size() * per_time_);
    }

    [[nodiscard]] Interpolation interpolation(Interpolation linear) const {
        if (per_time_ == 3) {
            return Interpolation::cubic;
        }
        return is_step_ ? Interpolation::linear : linear;
    }

    [[nodiscard]] std::vector<Key<Vec3>> vectors() const {
        return keys<Vec3>(3, [&](std::size_t i) { return vector_at(3 * i); });
    }

    [[nodiscard]] std::vector<Key<Quaternion>> turns() const {
        return keys<Quaternion>(
            4, [&](std::size_t i) { return Quaternion{vector_at(4 * i), number_at(4 * i + 3)}; });
    }

    [[nodiscard]] std::vector<Key<double>> weights(std::size_t target) const {
        return keys<double>(width(),
                            [&](std::size_t i) { return number_at(i * width() + target); });
    }

private:
    /// Some exporters write tangents that are not numbers.
    [[nodiscard]] double number_at(std::size_t i) const {
        return std::isfinite(values_->numbers[i]) ? values_->numbers[i] : 0;
    }

    [[nodiscard]] Vec3 vector_at(std::size_t i) const {
        return {number_at(i), number_at(i + 1), number_at(i + 2)};
    }

    template <class Value>
    [[nodiscard]] std::vector<Key<Value>> keys(std::size_t least_width,
                                               FunctionRef<Value(std::size_t)> value_at) const {
        if (width() < least_width) {
            sampler_["output"].fail("has too few values for its times");
        }
        const std::size_t count = times_->size() * per_time_;
        file_.spend((is_step_ ? 2 : 1) * count * sizeof(Key<Value>) / sizeof(float));
        std::vector<Key<Value>> made;
        for (std::size_t i = 0; i < count; ++i) {
            const double time = times_->at(i / per_time_);
            if (is_step_ && i > 0) {
                made.push_back({time, made.back().value});
            }
            made.push_back({time, value_at(i)});
        }
        return made;
    }

    const Json& sampler_;
    GltfFile& file_;
    AccessorPtr times_;
    AccessorPtr values_;
    bool is_step_;
    std::size_t per_time_; ///< Output values for each time: 3 for a cubic spline, else 1.
};

/// A channel that holds the node in its rest pose, until some of its keys are replaced.
Channel still_channel(int node, const NodeTransform& rest) {
    return {node, {}, {{0, rest.turn}}, {{0, rest.scale}}};
}

void set_keys(Channel& channel, const std::string& path, const KeyReader& reader) {
    if (path == "translation") {
        channel.positions = reader.vectors();
        channel.between_positions = reader.interpolation(Interpolation::linear);
    } else if (path == "rotation") {
        channel.turns = reader.turns();
        channel.between_turns = reader.interpolation(Interpolation::spherical);
    } else {
        channel.scales = reader.vectors();
        channel.between_scales = reader.interpolation(Interpolation::linear);
    }
}

MorphChannel morph_channel_of(int node, const KeyReader& reader) {
    MorphChannel channel{node, {}, reader.interpolation(Interpolation::linear)};
    for (std::size_t target = 0; target < std::min(reader.width(), max_morph_targets); ++target) {
        channel.weights.push_back(reader.weights(target));
    }
    return channel;
}

} // namespace

NodeTransform::NodeTransform(const Json& node) {
    const auto [x, y, z] = node["translation"].numbers<3>({0, 0, 0});
    const auto [i, j, k, w] = node["rotation"].numbers<4>({0, 0, 0, 1});
    const auto [across, up, ahead] = node["scale"].numbers<3>({1, 1, 1});
    position = {x, y, z};
    turn = {{i, j, k}, w};
    scale = {across, up, ahead};
}

Clip read_gltf_animation(const Json& from, std::span<const int> nodes, GltfFile& file) {
    Clip clip{from["name"].text()};
    std::map<int, Channel> channels;
    for (const Json& channel : from["channels"].items()) {
        const Json target = channel["target"];
        const std::string path = target["path"].text();
        if (!target["node"] ||
            (path != "translation" && path != "rotation" && path != "scale" && path != "weights")) {
            file.job.leave_out("animations of anything but nodes and morph weights");
            continue;
        }
        const NodeTransform rest(target["node"].item_of(file.root["nodes"]));
        const int node = nodes[target["node"].whole()];
        const Json sampler = channel["sampler"].item_of(from["samplers"]);
        const KeyReader reader(sampler, path == "rotation" || path == "weights", file);
        clip.seconds = std::max(clip.seconds, reader.seconds());
        if (path == "weights") {
            clip.morph_channels.push_back(morph_channel_of(node, reader));
        } else {
            set_keys(channels.try_emplace(node, still_channel(node, rest)).first->second, path,
                     reader);
        }
    }
    for (auto& [node, channel] : channels) {
        clip.channels.push_back(std::move(channel));
    }
    std::ranges::stable_sort(clip.morph_channels, {}, &MorphChannel::node);
    return clip;
}

} // namespace lintel

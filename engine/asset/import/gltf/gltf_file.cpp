// Decodes URIs, and reads accessors of every type, strided and sparse, within their buffers.
#include "asset/import/gltf/gltf_file.hpp"

#include "core/text.hpp"

#include <charconv>
#include <cstring>

namespace lintel {
namespace {

struct ComponentType {
    std::size_t code = 0;
    std::size_t bytes = 0;
    float most = 0; ///< 0 for those that are never normalised.
    float (*read)(const char*) = nullptr;
};

template <class Stored>
constexpr ComponentType component_type(std::size_t code) {
    return {code, sizeof(Stored),
            sizeof(Stored) < 4 ? static_cast<float>(std::numeric_limits<Stored>::max()) : 0,
            [](const char* bytes) {
                Stored value = 0;
                std::memcpy(&value, bytes, sizeof value);
                return static_cast<float>(value);
            }};
}

ComponentType component_type_of(const Json& code) {
    for (const ComponentType& type :
         {component_type<std::int8_t>(5120), component_type<std::uint8_t>(5121),
          component_type<std::int16_t>(5122), component_type<std::uint16_t>(5123),
          component_type<std::uint32_t>(5125), component_type<float>(5126)}) {
        if (type.code == code.whole()) {
            return type;
        }
    }
    code.fail("is not one of glTF's types");
}

std::size_t width_of(const Json& type) {
    constexpr std::array<std::pair<std::string_view, std::size_t>, 5> widths{
        {{"SCALAR", 1}, {"VEC2", 2}, {"VEC3", 3}, {"VEC4", 4}, {"MAT4", 16}}};
    for (const auto& [name, width] : widths) {
        if (name == type.text()) {
            return width;
        }
    }
    type.fail("must be SCALAR, VEC2, VEC3, VEC4 or MAT4");
}

/// A '%' without two hex digits stands for itself.
std::string percent_decoded(std::string_view text) {
    std::string decoded;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const char* const digits = text.data() + i + 1;
        unsigned byte = 0;
        const bool is_escape = text[i] == '%' && i + 2 < text.size() &&
                               std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
        decoded += is_escape ? static_cast<char>(byte) : text[i];
        i += is_escape ? 2 : 0;
    }
    return decoded;
}

bool is_data_uri(std::string_view uri) {
    return lowercase(uri.substr(0, 5)) == "data:";
}

std::string bytes_of_data_uri(const Json& from) {
    const std::string uri = from.text();
    const std::size_t comma = uri.find(',');
    if (comma == std::string::npos) {
        from.fail("is a data URI with no data");
    }
    std::string data = percent_decoded(std::string_view(uri).substr(comma + 1));
    if (!lowercase(uri.substr(0, comma)).ends_with(";base64")) {
        return data;
    }
    constexpr std::string_view alphabet =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::string bytes;
    unsigned bits = 0;
    unsigned count = 0;
    for (const char c : data) {
        const std::size_t digit = alphabet.find(c);
        if (digit == std::string_view::npos) {
            if (std::string_view("= \r\n").find(c) == std::string_view::npos) {
                from.fail("is not base64");
            }
            continue;
        }
        bits = bits << 6U | static_cast<unsigned>(digit);
        count += 6;
        if (count >= 8) {
            count -= 8;
            bytes += static_cast<char>(bits >> count & 0xffU);
        }
    }
    return bytes;
}

} // namespace

float divisor_of(const Json& accessor, bool is_fraction) {
    return is_fraction || accessor["normalized"].is_true()
               ? component_type_of(accessor["componentType"]).most
               : 0;
}

/// Some exporters do not percent-encode, so the raw URI is used if only that file exists.
std::string GltfFile::file_of(const std::string& uri) const {
    const std::string decoded = percent_decoded(uri);
    return !job.locate(decoded) && job.locate(uri) ? uri : decoded;
}

void GltfFile::note_files() {
    for (const char* const kind : {"buffers", "images"}) {
        for (const Json& item : root[kind].items()) {
            if (const std::string uri = item["uri"].text(); !uri.empty() && !is_data_uri(uri)) {
                job.note_file(file_of(uri));
            }
        }
    }
}

void GltfFile::spend(std::size_t numbers) {
    if (numbers > max_gltf_numbers - numbers_) {
        throw ImportError(fmt::format("its meshes and animations are past the limit of {} numbers",
                                      max_gltf_numbers));
    }
    numbers_ += numbers;
}

std::string_view GltfFile::buffer(const Json& index) {
    const Json uri = index.item_of(root["buffers"])["uri"];
    if (!uri) {
        if (binary_.empty()) {
            uri.fail("is missing");
        }
        return binary_;
    }
    const auto [entry, is_new] = buffers_.try_emplace(index.whole());
    if (is_new && is_data_uri(uri.text())) {
        entry->second = bytes_of_data_uri(uri);
    } else if (is_new) {
        const std::filesystem::path file = job.note_file(file_of(uri.text()));
        std::optional<std::string> bytes = read_model_file(file);
        if (!bytes) {
            uri.fail(
                fmt::format("names {}, and there is no such file", quote(file.generic_string())));
        }
        entry->second = std::move(*bytes);
    }
    return entry->second;
}

std::string_view GltfFile::buffer_view(const Json& index) {
    const Json view = index.item_of(root["bufferViews"]);
    const std::string_view bytes = buffer(view["buffer"]);
    const std::size_t offset = view["byteOffset"].whole(0);
    const std::size_t length = view["byteLength"].whole();
    if (offset > bytes.size() || length > bytes.size() - offset) {
        view.fail(fmt::format("runs past the end of its buffer, which has {} bytes", bytes.size()));
    }
    return bytes.substr(offset, length);
}

std::vector<float> GltfFile::read_elements(const Json& from, const Json& type, std::size_t count,
                                           std::size_t width) {
    const ComponentType component = component_type_of(type);
    const std::string_view bytes = buffer_view(from["bufferView"]);
    const std::size_t element = width * component.bytes;
    const std::size_t given =
        from["bufferView"].item_of(root["bufferViews"])["byteStride"].whole(0);
    const std::size_t stride = given != 0 ? given : element;
    const std::size_t offset = from["byteOffset"].whole(0);
    if (count > 0 &&
        std::uint64_t{offset} + std::uint64_t{count - 1} * stride + element > bytes.size()) {
        from.fail("runs past the end of its buffer view");
    }
    std::vector<float> numbers(count * width);
    for (std::size_t i = 0; i < count; ++i) {
        for (std::size_t k = 0; k < width; ++k) {
            numbers[i * width + k] =
                component.read(&bytes[offset + i * stride + k * component.bytes]);
        }
    }
    return numbers;
}

void GltfFile::apply_sparse(const Json& accessor, Accessor& made) {
    const Json sparse = accessor["sparse"];
    const std::size_t count = sparse["count"].whole();
    if (count > made.size()) {
        sparse["count"].fail("is more than the accessor's own");
    }
    const std::vector<float> places =
        read_elements(sparse["indices"], sparse["indices"]["componentType"], count, 1);
    const std::vector<float> values =
        read_elements(sparse["values"], accessor["componentType"], count, made.width);
    for (std::size_t i = 0; i < count; ++i) {
        if (!(places[i] >= 0 && places[i] < static_cast<float>(made.size()))) {
            sparse["indices"].fail("has one past the end of the accessor");
        }
        std::copy_n(&values[i * made.width], made.width,
                    &made.numbers[slot(places[i]) * made.width]);
    }
}

AccessorPtr GltfFile::accessor(const Json& index, bool is_fraction) {
    AccessorPtr& kept = accessors_[{index.whole(), is_fraction}];
    if (kept) {
        return kept;
    }
    const Json from = index.item_of(root["accessors"]);
    const std::size_t count = from["count"].whole();
    if (count > max_accessor_elements) {
        from["count"].fail(fmt::format("is past the limit of {}", max_accessor_elements));
    }
    Accessor made{width_of(from["type"])};
    spend(count * made.width);
    made.numbers = from["bufferView"]
                       ? read_elements(from, from["componentType"], count, made.width)
                       : std::vector<float>(count * made.width);
    if (from["sparse"]) {
        apply_sparse(from, made);
    }
    const float divisor = divisor_of(from, is_fraction);
    for (float& number : made.numbers) {
        number = normalized(number, divisor);
    }
    return kept = std::make_shared<Accessor>(std::move(made));
}

ImagePtr GltfFile::image(const Json& index) {
    const Json from = index.item_of(root["images"]);
    if (const std::string uri = from["uri"].text(); !from["bufferView"] && !is_data_uri(uri)) {
        return job.texture_in_file(file_of(uri));
    }
    return job.texture_in_memory(from.place(), [&] {
        return from["bufferView"] ? std::string(buffer_view(from["bufferView"]))
                                  : bytes_of_data_uri(from["uri"]);
    });
}

} // namespace lintel

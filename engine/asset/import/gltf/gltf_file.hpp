// The data of a glTF file: its JSON, buffers, accessors and images.
#pragma once

#include "asset/import/gltf/json.hpp"
#include "asset/import/model_import.hpp"

namespace lintel {

/// Floats hold every index up to this exactly.
constexpr std::size_t max_accessor_elements = std::size_t{1} << 24U;
constexpr std::size_t max_gltf_numbers = std::size_t{1} << 28U;

/// An accessor's elements, whatever type they were stored in.
struct Accessor {
    std::size_t width = 1; ///< The numbers in each element.
    std::vector<float> numbers;

    [[nodiscard]] std::size_t size() const { return numbers.size() / width; }
    [[nodiscard]] float at(std::size_t element, std::size_t i = 0) const {
        return numbers[element * width + i];
    }
    [[nodiscard]] Vec3 vector(std::size_t element) const {
        return {at(element, 0), at(element, 1), at(element, 2)};
    }
};

using AccessorPtr = std::shared_ptr<const Accessor>;

/// The divisor that normalises an accessor's integers, or 0 if they are not normalised.
/// `is_fraction` forces normalisation, whatever the accessor says.
float divisor_of(const Json& accessor, bool is_fraction);

inline float normalized(float number, float divisor) {
    return divisor > 0 ? std::max(number / divisor, -1.0F) : number;
}

class GltfFile {
public:
    /// `binary` is a GLB's own chunk, which it borrows.
    GltfFile(Json json, std::string_view binary, ModelImport& for_job)
        : root(std::move(json)), job(for_job), binary_(binary) {}

    const Json root;
    ModelImport& job;

    /// Lists every buffer and image among the level's files, whether it is drawn or not.
    void note_files();

    // Each argument is a JSON value that holds the index of a buffer view, accessor or image.
    std::string_view buffer_view(const Json& index);
    AccessorPtr accessor(const Json& index, bool is_fraction = false);
    ImagePtr image(const Json& index);

    /// Counts numbers that are about to be kept, against max_gltf_numbers.
    void spend(std::size_t numbers);

private:
    std::string_view buffer(const Json& index);
    [[nodiscard]] std::string file_of(const std::string& uri) const;

    /// `from` has a "bufferView" and a "byteOffset". Their type is one of glTF's componentTypes.
    std::vector<float> read_elements(const Json& from, const Json& type, std::size_t count,
                                     std::size_t width);
    void apply_sparse(const Json& accessor, Accessor& made);

    std::string_view binary_;
    std::map<std::size_t, std::string> buffers_;
    std::map<std::pair<std::size_t, bool>, AccessorPtr> accessors_;
    std::size_t numbers_ = 0;
};

} // namespace lintel

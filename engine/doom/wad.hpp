// WAD files: a directory of named lumps.
#pragma once

#include "core/file.hpp"

#include <memory>
#include <span>

namespace lintel {

constexpr std::size_t max_wad_bytes = 1024 * mebibyte;
constexpr std::size_t max_lumps = 1'000'000;

struct Lump {
    std::string name;
    std::string_view data;
};

/// The data of the last lump of that name; empty if there is none.
std::string_view find_lump(std::span<const Lump> lumps, std::string_view name);

class Wad {
public:
    static std::optional<Wad> load(const std::filesystem::path& path, const Report& report);
    static std::optional<Wad> parse(std::string bytes, const Report& report);

    [[nodiscard]] std::span<const Lump> lumps() const { return lumps_; }
    [[nodiscard]] bool is_iwad() const { return bytes_->starts_with("IWAD"); }
    [[nodiscard]] std::vector<std::string> map_names() const;

    /// The lumps that follow the map's marker and belong to it; none if there is no such map.
    [[nodiscard]] std::span<const Lump> map_lumps(std::string_view name) const;

private:
    [[nodiscard]] bool is_map_marker(std::size_t index) const;

    std::shared_ptr<const std::string> bytes_; ///< The lumps point into it.
    std::vector<Lump> lumps_;
};

} // namespace lintel

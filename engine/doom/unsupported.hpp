// Counts what a Doom map uses and Lintel does not support.
#pragma once

#include "core/report.hpp"

#include <map>

namespace lintel {

/// The first three change how a map plays.
enum class Lack : std::uint8_t { script, special, thing, feature, key, lump };

struct UnsupportedFeature {
    Lack kind{};
    std::string name; ///< Such as "ACS", "line special 130" or "UDMF key gravity".
    std::size_t count = 0;
};

class Unsupported {
public:
    void add(Lack kind, std::string name, std::size_t count = 1) {
        counts_[{kind, std::move(name)}] += count;
    }

    [[nodiscard]] bool has(Lack kind, const std::string& name) const {
        return counts_.contains({kind, name});
    }

    /// By kind, and then from the most used.
    [[nodiscard]] std::vector<UnsupportedFeature> list() const;

    /// One message for each kind, which names up to `most` of its features. Those that change how
    /// the map plays are warnings.
    void tell(const std::string& map, std::size_t most, const Report& report) const;

private:
    std::map<std::pair<Lack, std::string>, std::size_t> counts_;
};

} // namespace lintel

// Typed access to the keys of one UDMF block.
#pragma once

#include "doom/bytes.hpp"
#include "doom/extensions.hpp"
#include "doom/udmf_syntax.hpp"

#include <charconv>

namespace lintel {

/// It reports values of the wrong kind.
class UdmfFields {
public:
    UdmfFields(const UdmfBlock& block, const DoomMap& map, const Report& report)
        : block_(block), map_(map), report_(report), is_read_(block.fields.size()) {}

    [[nodiscard]] bool has(std::string_view key) const { return find(key) != nullptr; }

    [[nodiscard]] double number(std::string_view key, double fallback = 0,
                                double limit = max_coordinate) const {
        const UdmfField* const field = find(key);
        if (field == nullptr) {
            return fallback;
        }
        if (!field->number || std::abs(*field->number) > limit) {
            complain(key, fmt::format("must be a number from -{0} to {0}, not {1}", limit,
                                      quote(field->text)));
            return fallback;
        }
        return *field->number;
    }

    [[nodiscard]] int integer(std::string_view key, int fallback = 0) const {
        return static_cast<int>(number(key, fallback, std::numeric_limits<int>::max()));
    }

    [[nodiscard]] int light(std::string_view key, int fallback = 0) const {
        return std::clamp(integer(key, fallback), -max_light, max_light);
    }

    [[nodiscard]] bool flag(std::string_view key) const { return number(key) != 0; }

    [[nodiscard]] Vec2 pair(const std::string& x, const std::string& y, double fallback = 0) const {
        return {number(x, fallback), number(y, fallback)};
    }

    [[nodiscard]] std::string texture(std::string_view key) const {
        const UdmfField* const field = find(key);
        return ByteReader::clean_name(field == nullptr || field->text.empty() ? no_texture
                                                                              : field->text);
    }

    /// Adds the tags in `moreids`, which are separated by spaces.
    void add_more_ids(TagIndex& index, int number) const {
        const UdmfField* const field = find("moreids");
        if (field == nullptr) {
            return;
        }
        const char* const end = field->text.data() + field->text.size();
        for (const char* at = field->text.data(); at != end;) {
            int tag = 0;
            at = std::max(std::from_chars(at, end, tag).ptr, at + 1);
            index.add(tag, number);
        }
    }

    void require(std::initializer_list<std::string_view> keys) const {
        for (const std::string_view key : keys) {
            if (!has(key)) {
                complain(key, "is missing");
            }
        }
    }

    /// For keys that mean nothing in a game of Doom for one player.
    void ignore(std::initializer_list<std::string_view> keys) const {
        for (const std::string_view key : keys) {
            std::ignore = find(key);
        }
    }

    /// Counts each key that has not been asked for, unless it is off or only for an editor.
    void count_unread(Unsupported& unsupported) const {
        for (std::size_t i = 0; i < is_read_.size(); ++i) {
            const UdmfField& field = block_.fields[i];
            const bool is_off = field.number ? *field.number == 0 : field.text.empty();
            const bool is_for_others = field.key == "comment" || field.key == "flags" ||
                                       field.key.starts_with("class") ||
                                       field.key.starts_with("skill");
            if (!is_read_[i] && !is_off && !is_for_others) {
                const std::string key =
                    field.key.starts_with("user_") ? "user_*" : field.key.substr(0, 32);
                unsupported.add(Lack::key, fmt::format("UDMF key {}{}{}", block_.name.substr(0, 32),
                                                       block_.name.empty() ? "" : ".", key));
            }
        }
    }

private:
    [[nodiscard]] const UdmfField* find(std::string_view key) const {
        const auto found = std::ranges::find(block_.fields, key, &UdmfField::key);
        if (found == block_.fields.end()) {
            return nullptr;
        }
        is_read_[slot(found - block_.fields.begin())] = true;
        return &*found;
    }

    void complain(std::string_view key, std::string_view cause) const {
        report_.error(0, "{}: TEXTMAP line {}: {}: {} {}", map_.name, block_.line, block_.name,
                      quote(key), cause);
    }

    const UdmfBlock& block_;
    const DoomMap& map_;
    const Report& report_;
    mutable std::vector<bool> is_read_;
};

} // namespace lintel

// Every length is definite, and every real number has 64 bits. Text that is not UTF-8 is a byte
// string.
#include "save/cbor.hpp"

#include "core/ids.hpp"
#include "core/utf8.hpp"
#include "save/save_error.hpp"

#include <bit>
#include <limits>

namespace lintel {
namespace {

enum class Major : std::uint8_t {
    unsigned_integer,
    negative_integer,
    bytes,
    text,
    array,
    map,
    tag,
    simple
};

// The low five bits of an item's first byte.
constexpr unsigned cbor_false = 20;
constexpr unsigned cbor_true = 21;
constexpr unsigned cbor_null = 22;
constexpr unsigned one_byte_follows = 24;
constexpr unsigned eight_bytes_follow = 27;

class CborWriter {
public:
    void add(const Data& data) {
        if (++count_ > max_cbor_items) {
            throw SaveError("it has more than the limit of " + std::to_string(max_cbor_items) +
                            " values");
        }
        switch (data.type) {
        case Data::Type::nil:
            return head(Major::simple, cbor_null);
        case Data::Type::flag:
            return head(Major::simple, data.is_true() ? cbor_true : cbor_false);
        case Data::Type::integer:
        case Data::Type::thing:
            return head(
                data.integer < 0 ? Major::negative_integer : Major::unsigned_integer,
                static_cast<std::uint64_t>(data.integer < 0 ? -1 - data.integer : data.integer));
        case Data::Type::number:
            return head(Major::simple, std::bit_cast<std::uint64_t>(data.number),
                        eight_bytes_follow);
        case Data::Type::text:
            return add_text(data.text);
        case Data::Type::list:
        case Data::Type::table:
            break;
        }
        head(data.type == Data::Type::list ? Major::array : Major::map, data.items.size());
        for (std::size_t i = 0; i < data.items.size(); ++i) {
            if (data.type == Data::Type::table) {
                add_text(data.names[i]);
            }
            add(data.items[i]);
        }
    }

    std::string bytes;

private:
    void add_text(const std::string& text) {
        head(is_utf8(text) ? Major::text : Major::bytes, text.size());
        bytes += text;
    }

    void head(Major major, std::uint64_t value, unsigned form = one_byte_follows) {
        const bool is_tiny = value < one_byte_follows && form == one_byte_follows;
        while (form < eight_bytes_follow && value >> (8U << (form - one_byte_follows)) != 0) {
            ++form;
        }
        bytes += static_cast<char>(slot(major) << 5U | (is_tiny ? value : form));
        for (unsigned left = is_tiny ? 0 : 1U << (form - one_byte_follows); left-- > 0;) {
            bytes += static_cast<char>(value >> (8 * left));
        }
    }

    std::size_t count_ = 0;
};

class CborReader {
public:
    explicit CborReader(std::string_view bytes) : rest_(bytes) {}

    Data read(int depth) {
        constexpr int deepest = 32;
        require(depth < deepest);
        const auto first = static_cast<unsigned char>(take(1)[0]);
        const auto major = static_cast<Major>(first >> 5U);
        const unsigned form = first & 0x1fU;
        require(form <= eight_bytes_follow && major != Major::tag);
        std::uint64_t value = form < one_byte_follows ? form : 0;
        for (const char byte :
             take(form < one_byte_follows ? 0 : 1U << (form - one_byte_follows))) {
            value = value << 8U | static_cast<unsigned char>(byte);
        }
        if (major == Major::simple) {
            require(form == eight_bytes_follow || (form >= cbor_false && form <= cbor_null));
            const Data if_not_real = form == cbor_null ? Data() : Data(form == cbor_true);
            return form == eight_bytes_follow ? Data(std::bit_cast<double>(value)) : if_not_real;
        }
        require(value <= std::numeric_limits<std::int64_t>::max());
        if (major <= Major::negative_integer) {
            return major == Major::negative_integer ? -1 - static_cast<std::int64_t>(value)
                                                    : static_cast<std::int64_t>(value);
        }
        return major <= Major::text ? Data(std::string(take(value)))
                                    : read_items(major == Major::map, value, depth);
    }

    [[nodiscard]] bool is_done() const { return rest_.empty(); }

private:
    static void require(bool is_sound) { require_in_save(is_sound, "its encoding"); }

    std::string_view take(std::uint64_t count) {
        require(count <= rest_.size());
        const std::string_view taken = rest_.substr(0, slot(count));
        rest_.remove_prefix(taken.size());
        return taken;
    }

    Data read_items(bool has_names, std::uint64_t count, int depth) {
        require(count <= rest_.size() && (count_ += slot(count)) <= max_cbor_items);
        Data data = has_names ? Data::table() : Data::list();
        data.items.reserve(slot(count));
        for (std::uint64_t i = 0; i < count; ++i) {
            if (has_names) {
                data.names.push_back(read(depth + 1).text);
            }
            data.items.push_back(read(depth + 1));
        }
        return data;
    }

    std::string_view rest_;
    std::size_t count_ = 0;
};

} // namespace

std::string encode_cbor(const Data& data) {
    CborWriter writer;
    writer.add(data);
    return std::move(writer.bytes);
}

Data decode_cbor(std::string_view bytes) {
    CborReader reader(bytes);
    Data data = reader.read(0);
    require_in_save(reader.is_done(), "its encoding");
    return data;
}

} // namespace lintel

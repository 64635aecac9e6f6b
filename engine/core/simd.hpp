// The instruction sets that kernels are compiled for. Each renderer holds its own choice.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace lintel {

/// One of Highway's target bits.
enum class InstructionSet : std::int64_t {};

/// Kernels work on whole vectors, so their arrays have room for this many values past the end.
constexpr int max_lanes = 16;

/// Those that this build has and this processor runs, best first. The last is the baseline.
std::vector<InstructionSet> instruction_sets();

/// In lower case, such as "avx2".
std::string name_of(InstructionSet set);

/// Takes "best", "baseline" or the name of one of instruction_sets().
std::optional<InstructionSet> find_instruction_set(std::string_view name);

/// The set's position in a table made by HWY_EXPORT.
std::size_t dispatch_slot(InstructionSet set);

/// A std::vector allocator that aligns to a cache line, so that no SIMD vector straddles two.
template <class Value>
struct CacheLineAllocator {
    using value_type = Value; // NOLINT(readability-identifier-naming)
    static constexpr std::align_val_t line{64};

    friend bool operator==(CacheLineAllocator, CacheLineAllocator) = default;

    static Value* allocate(std::size_t count) {
        return static_cast<Value*>(::operator new(count * sizeof(Value), line));
    }
    static void deallocate(Value* values, std::size_t /*count*/) {
        ::operator delete(values, line);
    }
};

template <class Value>
using AlignedVector = std::vector<Value, CacheLineAllocator<Value>>;

} // namespace lintel

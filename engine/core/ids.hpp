// Typed ids. An Id is a name from a map file; an Index is a position in a compiled world.
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace lintel {

enum class VertexId : std::int32_t {};
enum class SectorId : std::int32_t {};
enum class GroupId : std::int32_t {};

enum class SectorIndex : std::int32_t { none = -1 };
enum class SideIndex : std::int32_t { none = -1 };
enum class PortalIndex : std::int32_t { none = -1 };
enum class ApertureIndex : std::int32_t { none = -1 };
enum class SlabIndex : std::int32_t { none = -1 };
enum class DoorIndex : std::int32_t { none = -1 };
enum class ModelIndex : std::int32_t { none = -1 };
enum class SpriteIndex : std::int32_t { none = -1 };
enum class ClipIndex : std::int32_t { none = -1 };
enum class LightIndex : std::int32_t { none = -1 };
enum class WaterIndex : std::int32_t { none = -1 };
enum class MaterialIndex : std::int32_t {};

/// Actors are numbered in the order that they were made, and no number is used twice in a level.
enum class ActorId : std::int32_t { none = -1, player = 0 };

/// A generational id: a slot in an ObjectTable, and how many objects have had that slot before. So
/// the id of an object that was removed never names the one that takes its slot.
enum class ObjectId : std::int64_t { none = -1 };

template <class Id>
    requires(std::is_enum_v<Id> && sizeof(Id) <= sizeof(int))
constexpr int number_of(Id id) {
    return static_cast<int>(id);
}

/// An index or a count, as a container wants it.
template <class Index>
constexpr std::size_t slot(Index index) {
    return static_cast<std::size_t>(index);
}

template <class Container>
constexpr int count_of(const Container& container) {
    return static_cast<int>(container.size());
}

} // namespace lintel

// Keeps the list of actors, and finds one by its id.
#include "game/actor.hpp"

#include <utility>

namespace lintel {

Actor& Actors::add(Actor actor) {
    assert(ids_.empty() || actor.id > ids_.back());
    ids_.push_back(actor.id);
    return *all_.emplace_back(std::make_unique<Actor>(std::move(actor)));
}

Actor* Actors::find(ActorId id) const {
    // Until an earlier one is purged, an actor's id is its position.
    std::size_t position = slot(id);
    if (position >= ids_.size() || ids_[position] != id) {
        position = slot(std::ranges::lower_bound(ids_, id) - ids_.begin());
    }
    const bool is_there =
        position < ids_.size() && ids_[position] == id && !all_[position]->is_removed;
    return is_there ? all_[position].get() : nullptr;
}

void Actors::remove(Actor& actor) {
    actor.is_removed = has_removed_ = true;
}

void Actors::purge() {
    if (std::exchange(has_removed_, false)) {
        std::erase_if(all_, [](const auto& actor) { return actor->is_removed; });
        ids_.resize(all_.size());
        std::ranges::transform(all_, ids_.begin(), &Actor::id);
    }
}

} // namespace lintel

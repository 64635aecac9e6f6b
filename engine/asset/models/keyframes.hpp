// Samples the keys of an animation clip.
#pragma once

#include "asset/models/model.hpp"

namespace lintel {

/// The node's local matrix at `time`. Without position keys, it keeps the position of `rest`.
Affine sample(const Channel& channel, double time, const Affine& rest);

/// From `a` at 0 to `b` at 1. Their turns are blended as turns, so that a limb keeps its length.
Affine blended(const Affine& a, const Affine& b, double t);

/// Sets those of the node's morph weights that the clip has keys for.
void sample_weights(const Clip& clip, int node, double time, std::span<float> weights);

/// The times of the clip's keys, sorted, and thinned to a few hundred.
std::vector<double> key_times_of(const Clip& clip);

} // namespace lintel

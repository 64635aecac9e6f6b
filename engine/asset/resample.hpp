// Band-limited audio resampling: interpolation and decimation without aliasing.
#pragma once

#include <span>
#include <vector>

namespace lintel {

/// How many samples of the lower rate the filter reaches, to each side.
constexpr int resampling_reach = 24;

/// The sound at `part`, from 0 up to 1, of the way from sample `whole` to the next. Beyond its ends
/// it is silent, unless it loops.
float interpolated(std::span<const float> samples, bool loops, std::size_t whole, float part);

/// Sample `index` of the sound downsampled to `count` samples, which must be fewer than it has.
/// Frequencies above the new Nyquist limit are filtered out.
float decimated(std::span<const float> samples, bool loops, std::size_t count, std::size_t index);

} // namespace lintel

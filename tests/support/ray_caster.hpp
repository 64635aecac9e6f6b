// A brute-force ray caster: one ray for each pixel, tried against every surface of each sector.
#pragma once

#include "support/support.hpp"

namespace lintel::test {

/// The pixels whose depth the ray caster cannot account for.
///
/// A pitched view takes each pixel's surface from the nearest column, up to half a pixel to one
/// side. So a pixel passes if it lies on the plane that some ray within that distance hits; in a
/// level view, within a fiftieth of a pixel. One pixel in every `stride` is tried.
int count_wrong_depths(const Scene& scene, const Shot& shot, int stride = 1);

} // namespace lintel::test

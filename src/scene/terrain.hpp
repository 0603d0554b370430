#pragma once

// From a `Terrain` element and its file to a form.
#include "scene/shapes.hpp"
#include "terrain/ground_form.hpp"

namespace sphlume {

/// `parent` is its set, or a `Subtract`. If its file is a raster, `checksums` gains that one's.
Form read_terrain(const Element& element, const Resolution& resolution, const Element& parent,
                  Variables& variables, RasterChecksums& checksums);

}  // namespace sphlume

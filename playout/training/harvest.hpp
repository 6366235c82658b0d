#pragma once

#include "playout/model/shape_table.hpp"
#include "playout/training/training.hpp"

namespace hayago::playout {

/// A table of the shapes that were played in most often, as many as a weights file has room for.
[[nodiscard]] ShapeTable harvest_shapes(const Corpus& corpus, const TrainingOptions& options);

}  // namespace hayago::playout

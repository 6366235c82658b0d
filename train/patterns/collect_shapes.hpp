#pragma once

#include "playout/prior/shape_table.hpp"
#include "train/patterns/training.hpp"

namespace hayago::train {

/// A table of the shapes that were played in most often, as many as a weights file has room for.
[[nodiscard]] ShapeTable collect_shapes(const Corpus& corpus, const TrainingOptions& options);

}  // namespace hayago::train

#include "playout/model/weights.hpp"

#include "playout/policy/options.hpp"
#include "playout/policy/shape_classes.hpp"
#include "playout/prior/features.hpp"

namespace hayago::playout {

PolicyWeights::PolicyWeights()
    : shapes(ShapeClasses::all().count()),
      answers(shapes.size() * kAround.size()),
      tactics(Tactic::kCount),
      self_ataris(kSelfAtariKinds) {}

PriorWeights::PriorWeights() : features(FeatureReader::count()) {}

}  // namespace hayago::playout

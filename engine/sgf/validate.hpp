#pragma once

#include <hayago/sgf.hpp>

namespace hayago::sgf {

/// Throws Error if a record, which anyone may have filled in, is not one that reading could give.
void validate(const Record& record);

}  // namespace hayago::sgf

// Counts the covers of one plan.
#pragma once

#include "runtime/search/plan.hpp"
#include "runtime/search/saving/running_result.hpp"

namespace cover {

Outcome count_planned(Plan& plan, RunningResult& result);

// Spends about `budget` on finding out what `count_planned` would do.
Forecast forecast_planned(Plan& plan, Work budget);

}  // namespace cover

#pragma once

#include "items/report/report.h"

namespace benchlens {

/// In the part of HTML and CSS that both browsers and QTextDocument know. `figureTag` gives a figure's `<img>`.
/// With a `lineLength` in characters, wider tables are split.
QString reportBody(const Report& report, const std::function<QString(const Report::Figure&)>& figureTag,
                   int lineLength = 0);
QString reportStyle();

} // namespace benchlens

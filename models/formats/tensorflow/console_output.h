#pragma once

#include "formats/content.h"

namespace benchlens {

/// The `entry { ... }` blocks of captured output.
struct ConsoleEntries {
    std::string text; ///< the log lines are blank, so that line numbers still hold
    int count = 0;
    bool hasLogLines = false;
    std::optional<Place> cutOffAt; ///< where an entry begins that never ends
};

ConsoleEntries extractConsoleEntries(std::string_view output);

} // namespace benchlens

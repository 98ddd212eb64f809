#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace benchlens {

/// The offset of the next line that begins with a JSON object or a list of those, or npos.
size_t findJsonLine(std::string_view text, size_t from = 0);

struct GatheredJson {
    std::string list; ///< its lines are those of the text
    int valueCount = 0;
    std::optional<size_t> firstCut; ///< the offset after which something is lost
};

/// Joins the JSON values among log lines into one list. A value that is cut off is closed behind its last whole record:
/// an item of an outer list, or an object or list within `recordDepth` brackets of an outer object.
GatheredJson gatherJson(std::string_view text, int recordDepth);

} // namespace benchlens

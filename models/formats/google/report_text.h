#pragma once

#include "formats/content.h"

#include <functional>
#include <vector>

/// Finds Google Benchmark's reports in a text that is more, or less, than one clean JSON object.
namespace benchlens {

/// The content's text, even where a label's control bytes make it look binary.
std::string_view reportTextOf(const Content& content);

bool looksLikeReport(std::string_view text);

/// `object` lies within `wholeText`, by which places are counted.
using VisitReport = std::function<void(std::string_view object, std::string_view wholeText)>;

/// Passes over log lines, closes a report that was cut off after a whole row, and replaces bytes that JSON forbids.
void forEachReport(std::string_view text, std::vector<Problem>& problems, const VisitReport& visit);

} // namespace benchlens

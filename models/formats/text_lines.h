#pragma once

#include "base/field_tree.h"
#include "base/text.h"
#include "formats/content.h"

#include <functional>

namespace benchlens {

struct TextLine {
    std::string_view text; ///< valid during the visit only
    int number = 0;
    bool isUnfinished = false; ///< the last, without a line break: it may be cut off
};

/// Visits what a program printed, without colour codes, carriage returns and the time stamps of a CI log.
void forEachLine(std::string_view text, const std::function<void(const TextLine&)>& visit);

std::vector<std::string_view> wordsInLine(std::string_view line);

/// A Markdown page may quote results, which makes it no result file.
bool quotesCode(std::string_view text);

Problem cutOffAt(int line);

/// For Reader::fields.
Field linesAsFields(std::string_view text);

} // namespace benchlens

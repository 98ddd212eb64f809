#pragma once

#include <QSet>
#include <QString>

#include <string_view>

namespace benchlens {

/// The first two levels of a text proto, found without a schema.
struct TextOutline {
    QSet<QString> fields;   ///< "results", "results.device"
    size_t completeEnd = 0; ///< just past the last top-level message that is closed
};

/// No fields for a text that does not begin like a text proto.
TextOutline outlineOf(std::string_view text);

bool isWordCharacter(char character);

/// A word, a quoted string or a single sign; empty at the end. Passes over comments.
std::string_view takeToken(std::string_view text, size_t& position);

} // namespace benchlens

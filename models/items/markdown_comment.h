#pragma once

#include "items/table.h"

#include <span>

/// Parts of a comment on a pull request, each of a bounded size.
namespace benchlens {

/// GitHub allows a comment 65,536 characters. The rest is for a heading that a CI job may add.
inline constexpr qsizetype commentRoom = 62'000;

/// Shortened before it is escaped, since escapes can make a text several times as long.
QString shortMarkdown(const QString& text);

/// With as many of the rows as fit, and a line that counts the others.
QString markdownTableWithin(qsizetype room, const Table& table, std::span<const int> rows);

/// The line "3 more sides are not shown."
QString omittedSidesMarkdown(qint64 count);

/// `summary` must be free of markup.
QString foldedMarkdown(const QString& summary, const QString& markdown);

} // namespace benchlens

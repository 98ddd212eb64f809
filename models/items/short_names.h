#pragma once

#include "items/table.h"

#include <QHash>

#include <span>

namespace benchlens {

/// Shortens names that stand together so that they stay apart: long templated names differ in the middle.
class ShortNames
{
public:
    explicit ShortNames(const QStringList& names);

    /// Drops the words that tell it from no other name, the most common first, until it fits. It may still be too long.
    QString of(const QString& name, const std::function<bool(const QString&)>& fits) const;

private:
    /// By the hash of some first words: the word after them, or nothing if that differs between names.
    QHash<size_t, std::optional<QString>> m_nextWords;
    QHash<QString, int> m_nameCounts; ///< by word
};

/// The parameters or suite that all those rows' names end in, such as "/iterations:10/manual_time". It may be empty.
QString sharedEndingOf(const Table& table, std::span<const int> rows);

/// "Benchmark …/manual_time".
QString titleWithEnding(const QString& title, const QString& ending);

} // namespace benchlens

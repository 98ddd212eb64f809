#pragma once

#include <QStringList>

namespace benchlens {

/// What the user wants in a report.
struct ReportChoices {
    QString title;
    QString comment;
    QStringList sections; ///< by key; without any, all that fit but "explore"
    QStringList events;   ///< those of a history to describe in full; without any, the largest open regressions
    int mostEvents = 3;   ///< of those

    bool takes(const QString& section) const
    {
        return sections.isEmpty() ? section != "explore" : sections.contains(section);
    }
};

/// In the order in which a report has them.
QStringList reportSectionKeys();

} // namespace benchlens

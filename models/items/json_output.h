#pragma once

#include <QJsonArray>
#include <QJsonObject>
#include <QUuid>

#include <functional>

namespace benchlens {

/// Writes a JSON document whose long lists are never held whole.
class JsonOutput
{
public:
    using Element = std::function<QJsonObject(int place)>;

    /// Stands in the document for a list, whose elements are made one by one as it is written.
    QJsonArray list(int count, Element element);

    /// The text that jsonDocument() would give for the whole, in pieces.
    void write(const QJsonObject& content, const std::function<void(const QByteArray&)>& take) const;

private:
    QByteArray m_markStart = QUuid::createUuid().toByteArray(QUuid::Id128); ///< random, so no user's text has it
    std::vector<std::pair<int, Element>> m_lists;
};

} // namespace benchlens

#pragma once

#include <QRegularExpression>

#include <functional>

namespace benchlens {

/// Is found in the same texts, without trying each of their lengths at each place.
QString withoutLeadingWildcard(const QString& expression);

/// A user's regular expression that picks names. An empty one picks all.
class NamePattern
{
public:
    NamePattern() = default;
    /// `onRunaway` is called, on any thread, when a search is given up, since its answer "no" may be wrong.
    explicit NamePattern(const QRegularExpression& expression, std::function<void()> onRunaway = {});

    const QString& typed() const { return m_typed; }
    bool isIn(const QString& text) const;

private:
    QString m_typed;
    QRegularExpression m_expression;
    std::function<void()> m_onRunaway;
};

} // namespace benchlens

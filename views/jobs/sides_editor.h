#pragma once

#include <QVariantList>
#include <QWidget>

class QVBoxLayout;

namespace benchlens {

/// A row for each side of a job: its label, and what it does otherwise than the rest.
class SidesEditor : public QWidget
{
    Q_OBJECT
    Q_PROPERTY(QVariantList sides READ sides WRITE setSides NOTIFY sidesChanged USER true)

public:
    SidesEditor();

    /// As a JobForm has them.
    QVariantList sides() const;
    void setSides(const QVariantList& sides);

signals:
    /// One was added or removed.
    void sidesChanged();

private:
    void addRow(const QVariantMap& side);

    QVBoxLayout* m_rows;
};

} // namespace benchlens

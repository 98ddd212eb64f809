#pragma once

#include "items/table_model.h"

#include <QStyledItemDelegate>

namespace benchlens {

/// The suffix is the least telling part of a file's name, and eliding would keep just that.
QString withoutSuffixIfTight(const QString& name, const QFontMetrics& font, int width);

/// The name within `width`, keeping what tells it from its neighbours.
QString shortenedAmong(const QStringList& neighbours, const QString& name, const QFontMetrics& font, int width);

/// Paints a Table's tones and glyphs, and gives tooltips that are plain text.
class CellDelegate : public QStyledItemDelegate
{
public:
    CellDelegate(const TableModel& model, QObject* parent);

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override;
    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override;
    bool helpEvent(QHelpEvent* event, QAbstractItemView* view, const QStyleOptionViewItem& option,
                   const QModelIndex& index) override;

protected:
    void initStyleOption(QStyleOptionViewItem* option, const QModelIndex& index) const override;

private:
    Glyph glyphAt(const QModelIndex& index) const;
    QString shortened(const QString& name, const QModelIndex& index, const QFontMetrics& font, int width) const;

    const TableModel& m_model;
};

} // namespace benchlens

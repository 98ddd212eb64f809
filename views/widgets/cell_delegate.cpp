#include "widgets/cell_delegate.h"

#include "items/short_names.h"
#include "theme.h"
#include "widgets/controls.h"

#include <QAbstractItemView>
#include <QHelpEvent>
#include <QPainter>
#include <QToolTip>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <ranges>

namespace benchlens {
namespace {

bool replacesText(const Glyph& glyph)
{
    return !std::holds_alternative<std::monostate>(glyph) && !std::holds_alternative<SwatchGlyph>(glyph);
}

void paintInterval(QPainter& painter, const QRectF& area, const IntervalGlyph& glyph, const QColor& colour,
                   const Theme& theme)
{
    const auto xOf = [&](double ratio) {
        return area.center().x() + std::clamp(std::log(ratio) / std::log(glyph.reach), -1.0, 1.0) * area.width() / 2;
    };
    const double y = area.center().y();
    const QColor muted = theme.colourOf(Tone::Muted);
    painter.fillRect(
        QRectF(QPointF(xOf(1 / (1 + glyph.threshold)), area.top()), QPointF(xOf(1 + glyph.threshold), area.bottom())),
        translucent(muted, 0.15F));
    painter.setPen(QPen(translucent(muted, 0.7F), 1));
    painter.drawLine(QPointF(xOf(1), area.top()), QPointF(xOf(1), area.bottom()));
    painter.setPen(QPen(colour, 2, Qt::SolidLine, Qt::FlatCap));
    painter.drawLine(QPointF(xOf(glyph.low), y), QPointF(xOf(glyph.high), y));
    painter.setPen(Qt::NoPen);
    painter.setBrush(colour);
    const double x = xOf(glyph.ratio);
    if (std::abs(std::log(glyph.ratio)) <= std::log(glyph.reach)) {
        painter.drawEllipse(QPointF(x, y), 3.5, 3.5);
    } else { // off the scale
        const double outwards = glyph.ratio > 1 ? 4 : -4;
        painter.drawPolygon(QPolygonF({{x + outwards, y}, {x - outwards, y - 4.5}, {x - outwards, y + 4.5}}));
    }
}

void paintSparkline(QPainter& painter, const QRectF& area, const SparklineGlyph& glyph, const QColor& colour,
                    const Theme& theme)
{
    if (glyph.values.size() < 2)
        return;
    const auto [low, high] = std::ranges::minmax(glyph.values);
    // All rows share one scale, on which the full height is a doubling; only a larger change is squeezed to fit.
    const auto scaled = [isPositive = low > 0, size = std::max({-low, high, std::numeric_limits<double>::min()})](
                            double value) { return isPositive ? std::log2(value) : value / size; };
    const double span = std::max(1.0, scaled(high) - scaled(low));
    QPolygonF line;
    for (const double value : glyph.values) {
        line.append({area.left() +
                         area.width() * static_cast<double>(line.size()) / static_cast<double>(glyph.values.size() - 1),
                     area.center().y() -
                         (scaled(value) - std::midpoint(scaled(low), scaled(high))) / span * (area.height() - 5)});
    }
    painter.setPen(theme.colourOf(Tone::Muted));
    painter.drawPolyline(line);
    painter.setPen(Qt::NoPen);
    painter.setBrush(colour);
    if (glyph.mark >= 0)
        painter.drawEllipse(line[glyph.mark], 2.5, 2.5);
}

/// Cuts in the middle, but lets the end begin with a whole word if that leaves some room for the start.
QString elidedBeforeWord(const QString& name, const QFontMetrics& font, int width)
{
    QString middle = font.elidedText(name, Qt::ElideMiddle, width);
    qsizetype start =
        std::ranges::mismatch(name | std::views::reverse, std::as_const(middle) | std::views::reverse).in1.base() -
        name.begin();
    const auto isInsideWord = [&](qsizetype place) {
        return name[place - 1].isLetterOrNumber() && (name[place].isLower() || name[place].isDigit());
    };
    while (start > 0 && start < name.size() && isInsideWord(start))
        --start;
    const int room = width - font.horizontalAdvance(name.sliced(start));
    return start == 0 || 4 * room < width ? middle : font.elidedText(name, Qt::ElideRight, room) + name.sliced(start);
}

} // namespace

QString shortenedAmong(const QStringList& neighbours, const QString& name, const QFontMetrics& font, int width)
{
    const QString label =
        ShortNames(neighbours).of(name, [&](const QString& text) { return font.horizontalAdvance(text) <= width; });
    return elidedBeforeWord(label, font, width).replace("……", "…");
}

QString withoutSuffixIfTight(const QString& name, const QFontMetrics& font, int width)
{
    static const QRegularExpression suffix(R"((?<=.)\.(json|pb|pbtxt|textproto|txtpb|txt)$)");
    return name.contains(suffix) && font.horizontalAdvance(name) > width ? QString(name).replace(suffix, "…") : name;
}

CellDelegate::CellDelegate(const TableModel& model, QObject* parent)
    : QStyledItemDelegate(parent)
    , m_model(model)
{
}

Glyph CellDelegate::glyphAt(const QModelIndex& index) const
{
    const Column& column = m_model.table().columns[index.column()];
    return column.glyph ? column.glyph(TableModel::rowOf(index)) : Glyph();
}

QString CellDelegate::shortened(const QString& name, const QModelIndex& index, const QFontMetrics& font,
                                int width) const
{
    constexpr int reach = 20;
    const auto fits = [&](const QString& text) { return font.horizontalAdvance(text) <= width; };
    if (fits(name))
        return name;
    QStringList neighbours = {name};
    for (int row = index.row() - reach; row <= index.row() + reach; ++row) {
        if (const QModelIndex other = index.siblingAtRow(row); other.isValid() && other != index) {
            neighbours.append(other.data().toString());
            if (index.column() == 0)
                neighbours.back().chop(m_model.sharedEnding().size());
        }
    }
    const QString bare = withoutSuffixIfTight(name, font, width);
    return fits(bare) ? bare : shortenedAmong(neighbours, name, font, width);
}

void CellDelegate::initStyleOption(QStyleOptionViewItem* option, const QModelIndex& index) const
{
    QStyledItemDelegate::initStyleOption(option, index);
    const Table& table = m_model.table();
    const Column& column = table.columns[index.column()];
    const Theme theme = Theme::of(option->palette);
    if (const Tone tone = column.tone ? column.tone(TableModel::rowOf(index)) : Tone::Plain; tone != Tone::Plain) {
        option->palette.setColor(QPalette::Text, theme.colourOf(tone));
        option->palette.setColor(QPalette::HighlightedText, theme.colourOf(tone == Tone::Muted ? Tone::Plain : tone));
    }
    // The ends of a name tell it from its neighbours.
    const bool isName = index.column() == 0 || column.holdsNames;
    option->textElideMode = isName ? Qt::ElideMiddle : Qt::ElideRight;
    option->font.setBold((index.column() == 0 && table.isGroup && table.isGroup(TableModel::rowOf(index))) ||
                         (column.isMarked && column.isMarked(TableModel::rowOf(index))));
    option->fontMetrics = QFontMetrics(option->font);
    const Glyph glyph = glyphAt(index);
    const int margins = std::holds_alternative<SwatchGlyph>(glyph) ? 24 : 10;
    if (index.column() == 0 && option->text.endsWith(m_model.sharedEnding()))
        option->text.chop(m_model.sharedEnding().size());
    if (isName && option->rect.isValid())
        option->text = shortened(option->text, index, option->fontMetrics, option->rect.width() - margins);
    else if (option->rect.isValid() && !column.number)
        option->text = elidedAtEnd(option->text, option->fontMetrics, option->rect.width() - margins);

    if (replacesText(glyph))
        option->text.clear();
    if (const auto* swatch = std::get_if<SwatchGlyph>(&glyph)) {
        const QPixmap square = theme.swatch(swatch->colour, 20);
        option->icon = square;
        option->icon.addPixmap(square, QIcon::Selected);
        option->decorationSize = {9, 9};
        option->features |= QStyleOptionViewItem::HasDecoration;
    }
}

void CellDelegate::paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const
{
    QStyledItemDelegate::paint(painter, option, index);
    const Glyph glyph = glyphAt(index);
    if (!replacesText(glyph))
        return;
    QStyleOptionViewItem toned = option;
    initStyleOption(&toned, index);
    painter->save();
    painter->setRenderHint(QPainter::Antialiasing);
    const QRectF area = QRectF(option.rect).adjusted(8, 0, -8, 0);
    if (const auto* interval = std::get_if<IntervalGlyph>(&glyph))
        paintInterval(*painter, area, *interval, toned.palette.text().color(), Theme::of(option.palette));
    else
        paintSparkline(*painter, area, std::get<SparklineGlyph>(glyph), toned.palette.text().color(),
                       Theme::of(option.palette));
    painter->restore();
}

QSize CellDelegate::sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const
{
    const bool isDrawn = index.column() > 0 && m_model.table().columns[index.column()].glyph;
    const int width = isDrawn ? 100 : QStyledItemDelegate::sizeHint(option, index).width() + 1;
    return {width, option.fontMetrics.height() + 6};
}

bool CellDelegate::helpEvent(QHelpEvent* event, QAbstractItemView* view, const QStyleOptionViewItem& /*option*/,
                             const QModelIndex& index)
{
    if (event->type() != QEvent::ToolTip || !index.isValid())
        return false;
    const Table& table = m_model.table();
    const int row = TableModel::rowOf(index);
    const QString text = index.column() == 0 ? table.nameOf(row) : table.columns[index.column()].text(row);
    QToolTip::showText(event->globalPos(), plainToolTip(text), view);
    return true;
}

} // namespace benchlens

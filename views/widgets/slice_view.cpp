#include "widgets/slice_view.h"

#include "base/text.h"
#include "items/table_text.h"
#include "theme.h"
#include "widgets/controls.h"
#include "widgets/table_export.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QHeaderView>
#include <QMenu>
#include <QScrollBar>
#include <QShortcut>
#include <QSpinBox>
#include <QStyledItemDelegate>
#include <QTableView>

namespace benchlens {
namespace {

class MarkingDelegate : public QStyledItemDelegate
{
public:
    using QStyledItemDelegate::QStyledItemDelegate;

protected:
    void initStyleOption(QStyleOptionViewItem* option, const QModelIndex& index) const override
    {
        QStyledItemDelegate::initStyleOption(option, index);
        if (!index.data(SliceModel::isOutsideRole).toBool())
            return;
        const QColor colour = Theme::of(option->palette).colourOf(Tone::Bad);
        option->palette.setColor(QPalette::Text, colour);
        option->palette.setColor(QPalette::HighlightedText, colour);
        option->font.setBold(true);
    }
};

} // namespace

SliceView::SliceView()
    : m_rowAxis(new QComboBox)
    , m_columnAxis(new QComboBox)
    , m_placeRow(rowOf({}))
    , m_grid(new QTableView)
{
    m_rowAxis->setAccessibleName(Tr::tr("Axis of the rows"));
    m_columnAxis->setAccessibleName(Tr::tr("Axis of the columns"));
    m_grid->setAccessibleName(Tr::tr("Elements"));
    m_grid->setModel(&m_model);
    m_grid->setItemDelegate(new MarkingDelegate(this));
    m_grid->setSelectionMode(QAbstractItemView::ContiguousSelection);
    m_grid->setTabKeyNavigation(false);
    m_grid->setWordWrap(false);
    m_grid->setContextMenuPolicy(Qt::CustomContextMenu);
    m_grid->verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 6);
    auto* controls = new QWidget;
    controls->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed); // many axes must not widen the window
    QHBoxLayout* row = rowOf({m_rowAxis, m_columnAxis, new QLabel(Tr::tr(" Element")), nullptr});
    row->insertLayout(3, m_placeRow);
    row->setContentsMargins({});
    controls->setLayout(row);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(4);
    layout->addWidget(controls);
    layout->addWidget(m_grid);

    connect(m_rowAxis, &QComboBox::activated, this,
            [this] { chooseAxis(&Slice::rowAxis, &Slice::columnAxis, m_rowAxis->currentData().toInt()); });
    connect(m_columnAxis, &QComboBox::activated, this,
            [this] { chooseAxis(&Slice::columnAxis, &Slice::rowAxis, m_columnAxis->currentData().toInt()); });
    connect(m_grid->selectionModel(), &QItemSelectionModel::currentChanged, this, [this](const QModelIndex& index) {
        if (index.isValid())
            m_cells.slice.position = m_model.positionAt(index);
        showPosition();
    });
    connect(m_grid, &QWidget::customContextMenuRequested, this, [this] {
        QMenu menu;
        const Table table = tableToExport();
        addExportActions(menu, this, table, table.allRows(),
                         Tr::tr("%1 × %2 cells").arg(asText(table.rowCount), asText(table.columns.size() - 1)));
        menu.exec(QCursor::pos());
    });
    const auto copy = [this] {
        const Table table = tableToExport();
        QGuiApplication::clipboard()->setText(csvTable(table, table.allRows()));
    };
    new QShortcut(QKeySequence::Copy, m_grid, copy, Qt::WidgetShortcut);
}

void SliceView::setTensor(const TensorNumbers& numbers, std::shared_ptr<const TensorDiff> diff, Secrets secrets)
{
    const bool keepsSlice = m_cells.numbers.tensor && numbers.tensor->shape == slice().shape;
    m_cells = {numbers, keepsSlice ? slice() : Slice::firstOf(numbers.tensor->shape), std::move(diff), secrets};
    if (!keepsSlice)
        offerAxes();
    qsizetype longest = 6;
    for (qint64 cell = 0; cell < std::min<qint64>(200, slice().rowCount() * slice().columnCount()); ++cell)
        longest =
            std::max(longest, m_cells.previewAt(cell / slice().columnCount(), cell % slice().columnCount()).size());
    // Qt would keep its offset in pixels, which is in the middle of another column once they change their width.
    m_grid->horizontalScrollBar()->setValue(0);
    m_grid->horizontalHeader()->setDefaultSectionSize(
        fontMetrics().horizontalAdvance(QString(std::min<qsizetype>(50, longest + 3), u'0')));
    showCells();
}

void SliceView::goTo(const Shape& position)
{
    const QString plane = slice().text();
    m_cells.slice.position = position;
    showCells();
    if (slice().text() != plane)
        emit sliceChanged();
}

void SliceView::offerAxes()
{
    qDeleteAll(std::exchange(m_places, {}));
    m_rowAxis->clear();
    m_columnAxis->clear();
    for (int axis = 0; axis < std::ssize(slice().shape); ++axis) {
        const qint64 length = slice().shape[axis];
        if (length < 2)
            continue;
        m_rowAxis->addItem(Tr::tr("Rows: axis %1").arg(axis), axis);
        m_columnAxis->addItem(Tr::tr("Columns: axis %1").arg(axis), axis);
        auto* place = m_places[axis] = new QDoubleSpinBox; // an axis can be longer than an int
        place->setDecimals(0);
        place->setRange(0, static_cast<double>(length - 1));
        place->setKeyboardTracking(false);
        place->setAccessibleName(Tr::tr("Index along axis %1").arg(axis));
        place->setToolTip(Tr::tr("Index along axis %1, from 0 to %2").arg(asText(axis), asText(length - 1)));
        m_placeRow->addWidget(place);
        connect(place, &QDoubleSpinBox::valueChanged, this, [this, axis, length](double value) {
            Shape position = slice().position;
            position[axis] = static_cast<qint64>(std::min<long double>(value, length - 1));
            goTo(position);
        });
    }
    for (QComboBox* box : {m_rowAxis, m_columnAxis}) {
        box->setSizeAdjustPolicy(QComboBox::AdjustToContents);
        box->setVisible(m_places.size() > 1);
    }
}

void SliceView::chooseAxis(int Slice::* chosen, int Slice::* other, int axis)
{
    Slice& plane = m_cells.slice;
    if (plane.*other == axis)
        plane.*other = plane.*chosen;
    plane.*chosen = axis;
    showCells();
    emit sliceChanged();
}

void SliceView::showPosition()
{
    for (auto place = m_places.cbegin(); place != m_places.cend(); ++place) {
        const QSignalBlocker quiet(*place);
        (*place)->setValue(static_cast<double>(slice().position[place.key()]));
    }
}

void SliceView::showCells()
{
    m_model.setCells(m_cells);
    m_rowAxis->setCurrentIndex(m_rowAxis->findData(slice().rowAxis));
    m_columnAxis->setCurrentIndex(m_columnAxis->findData(slice().columnAxis));
    m_grid->setCurrentIndex(m_model.positionIndex());
    m_grid->doItemsLayout();
    m_grid->scrollTo(m_model.positionIndex());
}

Table SliceView::tableToExport() const
{
    constexpr int mostCells = 1'000'000;
    const QItemSelectionRange range = m_grid->selectionModel()->selection().value(0);
    QRect block = range.isValid() && (range.width() > 1 || range.height() > 1)
                      ? QRect(range.left(), range.top(), range.width(), range.height())
                      : QRect(0, 0, m_model.columnCount(), m_model.rowCount());
    block.setWidth(std::min(block.width(), 16'000));
    block.setHeight(std::min(block.height(), mostCells / std::max(1, block.width())));
    return m_model.tableOf(block);
}

} // namespace benchlens

#include "charts/style_editor.h"

#include "base/text.h"
#include "theme.h"
#include "widgets/controls.h"

#include <QColorDialog>
#include <QFormLayout>
#include <QMenu>
#include <QScrollArea>

namespace benchlens {

StyleEditor::StyleEditor(const Chart& chart, ChartStyles styles)
    : m_styles(std::move(styles))
{
    const bool hasRows = !chart.rows.empty();
    auto* form = new QFormLayout(this);
    form->setContentsMargins({});
    form->addRow(Tr::tr("&Title"), editFor(m_styles.titles, chart.identity(), chart.title));
    form->addRow(Tr::tr("&X axis"),
                 editFor(m_styles.xTitles, chart.identity(), (hasRows ? chart.valueAxis : chart.keyAxis).title));
    form->addRow(Tr::tr("&Y axis"),
                 editFor(m_styles.yTitles, chart.identity(), (hasRows ? chart.keyAxis : chart.valueAxis).title));
    const std::vector<const ChartSeries*> legend = legendOf(chart);
    if (legend.empty())
        return;
    auto* grid = new QGridLayout(new QWidget);
    grid->setContentsMargins(2, 2, 2, 2);
    grid->setSpacing(2);
    for (const ChartSeries* series : std::span(legend).first(std::min<size_t>(50, legend.size())))
        addSeries(*grid, *series);
    grid->setRowStretch(grid->rowCount(), 1);
    auto* list = new QScrollArea;
    list->setFocusPolicy(Qt::NoFocus);
    list->setWidget(grid->parentWidget());
    list->setWidgetResizable(true);
    form->addRow(new QLabel(Tr::tr("Colours and names of the series")));
    form->addRow(list);
}

QLineEdit* StyleEditor::editFor(ChartStyles::Texts& texts, const QString& key, const QString& own)
{
    auto* edit = new QLineEdit(texts.value(key));
    edit->setPlaceholderText(printable(own));
    connect(edit, &QLineEdit::textChanged, this, [this, &texts, key](const QString& text) {
        if (text.isEmpty())
            texts.remove(key);
        else
            texts.insert(key, text);
        emit changed();
    });
    return edit;
}

void StyleEditor::addSeries(QGridLayout& grid, const ChartSeries& series)
{
    QToolButton* button = toolButton({}, Tr::tr("The colour of %1").arg(series.name));
    button->setAccessibleName(Tr::tr("The colour of %1").arg(series.name));
    const auto colour = [this, name = series.name, ink = series.ink] {
        return Theme().colourOf(Ink{ink.tone, ink.colour, false, m_styles.colours.value(name)});
    };
    const auto showColour = [button, colour] {
        QPixmap swatch(14, 14);
        swatch.fill(colour());
        button->setIcon(swatch);
    };
    showColour();
    connect(this, &StyleEditor::changed, button, showColour);
    auto* menu = new QMenu(button);
    menu->addAction(Tr::tr("&Choose…"), this, [this, colour, name = series.name] {
        if (const QColor chosen = QColorDialog::getColor(colour(), this); chosen.isValid())
            m_styles.colours.insert(name, chosen.name());
        emit changed();
    });
    menu->addAction(Tr::tr("&Automatic"), this, [this, name = series.name] {
        m_styles.colours.remove(name);
        emit changed();
    });
    button->setMenu(menu);
    button->setPopupMode(QToolButton::InstantPopup);
    QLineEdit* name = editFor(m_styles.names, series.name, series.name);
    name->setAccessibleName(Tr::tr("The name of %1").arg(series.name));
    const int row = grid.count() / 2;
    grid.addWidget(button, row, 0);
    grid.addWidget(name, row, 1);
}

} // namespace benchlens

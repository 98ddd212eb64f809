#include "explore/pivot_controls.h"

#include "base/text.h"
#include "widgets/controls.h"

#include <QAbstractItemView>
#include <QGridLayout>
#include <QMenu>

namespace benchlens {
namespace {

QComboBox* pivotBox(const char* objectName, const QString& toolTip)
{
    auto* box = new QComboBox;
    box->setObjectName(objectName);
    box->setToolTip(toolTip);
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    box->setMinimumContentsLength(8);
    return box;
}

/// A choice that is no longer on offer stays in sight, so that it can be taken back.
void selectItem(QComboBox& box, const QVariant& data, const QString& text)
{
    if (box.findData(data) < 0)
        box.addItem(printable(text), data);
    box.setCurrentIndex(box.findData(data));
    widenList(box);
}

} // namespace

PivotControls::PivotControls()
    : m_x(pivotBox("x", Tr::tr("Each value of this gets its own place on the x axis, and its own row of the table")))
    , m_series(pivotBox("series", Tr::tr("Each value of this gets its own line, and its own column of the table")))
    , m_panels(pivotBox("panels", Tr::tr("Each value of this gets its own small chart")))
    , m_values(pivotBox("values", Tr::tr("Divide by a parameter, or turn a time into a rate")))
    , m_reference(pivotBox("reference", Tr::tr("Show each value against this one; a time then gives a speed-up")))
    , m_filters(
          toolButton({}, Tr::tr("Hide or merge some values, such as some thread counts, or give a parameter a name")))
{
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins({});
    grid->setSpacing(4);
    int place = 0;
    for (const auto& [title, box] : {std::pair(Tr::tr("X axis"), m_x),
                                     {Tr::tr("Series"), m_series},
                                     {Tr::tr("Panels"), m_panels},
                                     {Tr::tr("Values"), m_values},
                                     {Tr::tr("Relative to"), m_reference}}) {
        box->setAccessibleName(title);
        grid->addWidget(new QLabel(title), place / 3, 2 * (place % 3), Qt::AlignRight);
        grid->addWidget(box, place / 3, 2 * (place % 3) + 1);
        grid->setColumnStretch(2 * (place++ % 3) + 1, 1);
    }
    grid->addWidget(m_filters, 1, 4, 1, 2);
    m_filters->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    m_filters->setPopupMode(QToolButton::InstantPopup);
    m_filters->setMenu(new QMenu(m_filters));
    m_filters->setAccessibleName(Tr::tr("Dimensions"));

    connect(m_filters->menu(), &QMenu::aboutToShow, this, &PivotControls::fillMenu);
    for (QComboBox* box : {m_x, m_series, m_panels})
        connect(box, &QComboBox::activated, this, [this, box] { this->place(box, box->currentData().toString()); });
    connect(m_values, &QComboBox::activated, this, [this] {
        const QVariantList chosen = m_values->currentData().toList();
        m_choices.per = chosen.front().toString();
        m_choices.isRate = chosen.back().toBool();
        announceChange();
    });
    connect(m_reference, &QComboBox::activated, this, [this] {
        m_choices.relativeTo = m_reference->currentData().toString();
        announceChange();
    });
    showChoices();
}

void PivotControls::setChoices(const PivotChoices& choices)
{
    m_choices = choices;
    announceChange();
}

void PivotControls::offer(PivotPtr pivot)
{
    m_pivot = std::move(pivot);
    showChoices();
}

void PivotControls::announceChange()
{
    showChoices();
    emit changed();
}

void PivotControls::place(QComboBox* box, const QString& key)
{
    // A dimension has one place, so it leaves any other.
    if (key != "none") {
        for (QStringList* keys : {&m_choices.series, &m_choices.panels, &m_choices.pooled})
            keys->removeAll(key);
        m_choices.x = m_choices.x == key ? QString() : m_choices.x;
    }
    if (box == m_x)
        m_choices.x = key;
    else
        (box == m_series ? m_choices.series : m_choices.panels) = key.isEmpty() ? QStringList() : QStringList(key);
    if (box != m_panels)
        m_choices.relativeTo.clear();
    announceChange();
}

void PivotControls::showChoices()
{
    const auto show = [&](QComboBox& box, const QStringList& chosen, const QStringList& used) {
        box.clear();
        const QString automatic = used.isEmpty() ? Tr::tr("none") : printable(used.join(", "));
        box.addItem(chosen.isEmpty() && m_pivot->fault.isEmpty() ? Tr::tr("%1 (automatic)").arg(automatic)
                                                                 : Tr::tr("Automatic"),
                    QString());
        if (&box == m_series)
            box.addItem(Tr::tr("none"), "none");
        for (const PivotDimension& each : m_pivot->dimensions) {
            if (each.values.size() > 1 || (each.key == "metric" && m_pivot->metrics.size() > 1))
                box.addItem(printable(each.key), each.key);
        }
        selectItem(box, chosen.join(", "), chosen.join(", "));
    };
    show(*m_x, m_choices.x.isEmpty() ? QStringList() : QStringList(m_choices.x), {m_pivot->x.key});
    show(*m_series, m_choices.series, m_pivot->seriesKeys);
    show(*m_panels, m_choices.panels, m_pivot->panelKeys);
    showValueChoices();
    const QStringList narrowed = m_choices.filters.keys() + m_choices.pooled;
    m_filters->setText(narrowed.isEmpty() ? Tr::tr("Filter or rename values")
                                          : menuText(Tr::tr("Filtered or pooled: %1").arg(listed(narrowed, 1))));
}

void PivotControls::showValueChoices()
{
    constexpr qsizetype mostReferences = 60;
    m_values->clear();
    m_values->addItem(Tr::tr("As measured"), QVariantList{QString(), false});
    m_values->addItem(Tr::tr("Iterations per second"), QVariantList{QString(), true});
    for (const PivotDimension& each : m_pivot->dimensions) {
        if (each.isParameter && !each.numbers.empty()) {
            m_values->addItem(Tr::tr("Divided by %1").arg(printable(each.key)), QVariantList{each.key, false});
            m_values->addItem(Tr::tr("%1 per second").arg(printable(each.key)), QVariantList{each.key, true});
        }
    }
    for (const Name counter :
         std::span(m_pivot->metrics).first(std::min<size_t>(mostReferences, m_pivot->metrics.size()))) {
        if (counter != wallTimeName() && counter != cpuTimeName())
            m_values->addItem(Tr::tr("Divided by the counter %1").arg(printable(counter.text())),
                              QVariantList{counter.text(), false});
    }
    selectItem(*m_values, QVariantList{m_choices.per, m_choices.isRate}, m_choices.per);

    m_reference->clear();
    m_reference->addItem(Tr::tr("Nothing"), QString());
    for (const PivotColumn& column : m_pivot->columns) {
        if (m_pivot->columns.size() > 1 && m_reference->count() <= mostReferences)
            m_reference->addItem(printable(column.label), column.label);
    }
    for (int x = 0; x < std::min(mostReferences, m_pivot->x.values.size()); ++x)
        m_reference->addItem(printable(m_pivot->x.labelOf(x)), m_pivot->x.labelOf(x));
    selectItem(*m_reference, m_choices.relativeTo, m_choices.relativeTo);
}

void PivotControls::fillMenu()
{
    QMenu& menu = *m_filters->menu();
    menu.clear();
    qDeleteAll(menu.findChildren<QMenu*>(Qt::FindDirectChildrenOnly));
    for (const PivotDimension& each : m_pivot->dimensions) {
        const bool isNarrowed = m_choices.filters.contains(each.key) || m_choices.pooled.contains(each.key);
        if (each.values.size() < 2 && !each.isParameter && !isNarrowed)
            continue;
        QMenu* values = menu.addMenu(menuText(each.key));
        values->menuAction()->setCheckable(isNarrowed);
        values->menuAction()->setChecked(isNarrowed);
        fillDimensionMenu(*values, each);
    }
    menu.addSeparator();
    menu.addAction(Tr::tr("&Reset all choices"), this,
                   [this] { setChoices({.parameterNames = m_choices.parameterNames}); });
}

void PivotControls::fillDimensionMenu(QMenu& menu, const PivotDimension& dimension)
{
    constexpr qsizetype mostValues = 60;
    const QString key = dimension.key;
    if (dimension.isParameter)
        menu.addAction(Tr::tr("&Rename…"), this, [this, dimension] { rename(dimension); });
    QAction* pool = menu.addAction(Tr::tr("&Pool the samples of its values"), this, [this, key](bool isOn) {
        for (QStringList* keys : {&m_choices.series, &m_choices.panels, &m_choices.pooled})
            keys->removeAll(key);
        if (isOn)
            m_choices.pooled.append(key);
        announceChange();
    });
    pool->setCheckable(true);
    pool->setChecked(m_choices.pooled.contains(key));
    pool->setEnabled(key != m_choices.x && key != "metric" && key != "unit");
    menu.addAction(Tr::tr("Show &all values"), this,
                   [this, key] {
                       m_choices.filters.remove(key);
                       announceChange();
                   })
        ->setEnabled(m_choices.filters.contains(key));
    menu.addSection(Tr::tr("Show only"));
    // Of commits, the newest matter most.
    const qsizetype count = std::min(mostValues, dimension.values.size());
    for (const QString& value : key == "commit" ? dimension.values.last(count) : dimension.values.first(count)) {
        QAction* action = menu.addAction(menuText(value), this, [this, key, value](bool isOn) {
            QStringList& kept = m_choices.filters[key];
            kept.removeAll(value);
            if (isOn)
                kept.append(value);
            else if (kept.isEmpty())
                m_choices.filters.remove(key);
            announceChange();
        });
        action->setCheckable(true);
        action->setChecked(m_choices.filters.value(key).contains(value));
    }
}

void PivotControls::rename(const PivotDimension& parameter)
{
    const std::optional<QString> typed = askForLine(
        this, Tr::tr("Rename a parameter"), Tr::tr("What it counts, such as elements or threads"), parameter.key);
    if (!typed)
        return;
    const QString name = typed->trimmed().isEmpty() ? parameter.harnessKey : typed->trimmed();
    m_choices.parameterNames.insert(parameter.harnessKey, name);
    if (name == parameter.harnessKey)
        m_choices.parameterNames.remove(name);
    const auto follow = [&](QString& key) { key = key == parameter.key ? name : key; };
    follow(m_choices.x);
    follow(m_choices.per);
    for (QStringList* keys : {&m_choices.series, &m_choices.panels, &m_choices.pooled})
        std::ranges::for_each(*keys, follow);
    if (m_choices.filters.contains(parameter.key))
        m_choices.filters.insert(name, m_choices.filters.take(parameter.key));
    if (m_choices.relativeTo.startsWith(parameter.key + u'='))
        m_choices.relativeTo.replace(0, parameter.key.size(), name);
    announceChange();
}

} // namespace benchlens
